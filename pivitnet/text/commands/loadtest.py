"""The progress and the summary of `pivit loadtest`."""

from ...words import Phrase

RACING = Phrase("racing:")
FIGURES = {
    "tables": Phrase("tables"),
    "rounds": Phrase("rounds"),
    "claims": Phrase("claims"),
    "accepted": Phrase("accepted"),
    "refused": Phrase("refused"),
    "dropped": Phrase("dropped"),
    "double_awards": Phrase("double awards"),
    "disagreements": Phrase("disagreements"),
    "timeouts": Phrase("timeouts"),
    "misordered": Phrase("misordered"),
    "p50_ms": Phrase("p50 ms"),
    "p99_ms": Phrase("p99 ms"),
    "max_ms": Phrase("max ms"),
    "claims_per_s": Phrase("claims per s"),
    "server_cpu_us_per_claim": Phrase("server cpu us per claim"),
    "server_rss_mb": Phrase("server rss mb"),
    "server_busy": Phrase("server busy"),
    "generator_busy": Phrase("generator busy"),
    "redeals": Phrase("redeals"),
    "host_kills": Phrase("host kills"),
    "seed": Phrase("seed"),
}
"""The label of each figure, by the name that scripts know it by."""
HISTOGRAM = Phrase("From claim to answer:")
UP_TO = Phrase("up to {time} ms")
PASSED = Phrase("The audit passed. --seed {seed} repeats this run.")
FAILED = Phrase(
    "The audit FAILED with {count} violation. --seed {seed} repeats this run.",
    "The audit FAILED with {count} violations. --seed {seed} repeats this run.",
)
REPEAT_IT = Phrase("the audit failed: repeat it with --seed {seed}")
NOT_PASSED = Phrase("The audit found nothing, but the run FAILED. --seed {seed} repeats it.")
COUNTED = Phrase("{check}: {number}")
TOO_SLOW = Phrase("the p99 is {p99} ms, above the {most} ms of --max-p99")
INTERRUPTED = Phrase("the run was interrupted: these are its figures so far")
GENERATOR_IS_THE_LIMIT = Phrase(
    "the load test itself was busy over nine tenths of the time, so the rate and the latencies "
    "show its limit, not the host's: use more --processes, or fewer --tables"
)
