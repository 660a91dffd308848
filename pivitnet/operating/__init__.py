"""What a headless host gives its operator: a log, metrics, and the commands of `pivit admin`."""
