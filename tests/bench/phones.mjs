// Phones with no screen, which call through the real `link.js` of any release.
// node phones.mjs STATIC_FOLDER URL COUNT [SECONDS_A_VISIT]

const [folder, address, count, visitS] = process.argv.slice(2);
const url = new URL(address);
const ignore = () => undefined;
const headers = {
  origin: url.origin,
  referer: `${url.origin}/`,
  "accept-language": "en-GB,en;q=0.9",
  "user-agent":
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36",
};
const plainFetch = fetch;
Object.assign(globalThis, {
  location: url,
  document: { addEventListener: ignore },
  addEventListener: ignore,
  localStorage: { setItem: ignore },
  fetch: (to, options) => plainFetch(to, { ...options, headers }),
});
const { Link, nowMs } = await import(`${folder}/link.js`);
const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

let visits = 0;
const racing = new Set();

async function visit(name, secret, lastsS) {
  const fields = { secret, name, code: url.hash.slice(1), game: "", entry: "", intents: [] };
  Object.assign(fields, { visit: ++visits, touched: nowMs(), draft: null });
  let view = {};
  const link = new Link("play", {
    fields: () => fields,
    onView: (newest) => {
      view = newest;
      fields.intents = fields.intents.filter(({ number }) => !(number <= view.acknowledged));
      Object.assign(fields, { game: view.game ?? "", table: view.tableName, player: view.player });
    },
    onTimer: ignore,
    onRefusal: ignore,
    onReach: ignore,
  });
  const ask = (what) => {
    const { moment, session } = view;
    fields.intents = [{ number: Date.now(), do: what, text: "", tapped: nowMs(), moment, session }];
    link.hurry();
  };
  link.start();
  const untilMs = nowMs() + 1000 * lastsS;
  for (let moves = Math.floor(24 * Math.random()); nowMs() < untilMs; moves++) {
    fields.touched = nowMs();
    if (view.building && lastsS < Infinity && Math.random() < 0.2) {
      ask("give_up");
    } else if (view.building) {
      const tiles = view.building.hand.slice(0, 1 + Math.abs((moves % 44) - 22));
      const cells = tiles.map((tile, place) => [`${Math.floor(place / 5)},${place % 5}`, tile]);
      fields.draft = { round: view.building.round, grid: Object.fromEntries(cells) };
      link.push();
      racing.add(name);
    } else if (view.table?.players.length === 4 || (view.table && lastsS < Infinity)) {
      ask("ready");
    }
    await pause(2);
  }
  if (Math.random() < 0.5) {
    fields.leaves = true; // The others just lock their phones, and walk off.
    link.hurry();
    await pause(1);
  }
  link.stop();
}

async function phone(number) {
  await pause(2 * Math.random());
  for (let owner = 0; ; owner++) {
    const secret = crypto.randomUUID().replaceAll("-", "");
    do {
      await visit(`p${number}x${owner}`, secret, visitS ? 2 * visitS * Math.random() : Infinity);
      await pause(5 * Math.random());
    } while (Math.random() < 0.75);
  }
}

for (let number = 0; number < Number(count); number++) {
  phone(number);
}
setInterval(() => console.log(JSON.stringify({ type: "count", racing: racing.size, visits })), 1000);
