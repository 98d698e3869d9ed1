// A record's `date` note, in the reader's own time zone.

const DAY = new Intl.DateTimeFormat("en", { dateStyle: "medium" });
const MINUTE = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

/** Such as "2026-03-14 19:30". @param {number} time */
export function noteOf(time) {
  const local = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 16).replace("T", " ");
}

/** Any other form, such as 3/4, may mean two days. @param {string} note */
export function timeOf(note) {
  const [, day, minute = "00:00"] = note.match(/^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d))?/) ?? [];
  return (day && Date.parse(`${day}T${minute}`)) || undefined;
}

/** @param {number} time */
export const spelled = (time) => (noteOf(time).endsWith("00:00") ? DAY : MINUTE).format(time);
