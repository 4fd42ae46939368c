// The JSON that the page reads. view/picture.py, view/status.py and docs/browsers.md say what each key means.

/**
 * @typedef {{id: string, name: string, title: string, owner: string | null, seen_by: "nobody" | "owner" | "all",
 *   shape: "stack" | "fan" | "grid" | "sets", count: number, cards: (string | null)[], sets?: string[][],
 *   columns?: number, places?: string[]}} Zone
 * @typedef {{kind: "card" | "place" | "player" | "option", value: string, label: string, zone?: string,
 *   cards?: string[], group?: string, sign?: string}} Pick
 * @typedef {{words: string[], label: string, picks: Pick[]}} Offer
 * @typedef {{card: string | null, source: string, to: string, source_place?: number, to_place?: number}} Travel
 * @typedef {{zones: Zone[], scores: number[], turn: string | null, travel: Travel[]}} Scene
 * @typedef {{title: string, about: string, deck: string, scored_in: string, luck: boolean, note: string}} GameView
 * @typedef {{text: string, rows: (string | null)[][], answers: string[], right: string[], why: string}} LessonPage
 * @typedef {{event: string, player?: string, target?: string, text?: string, speech?: string, signs?: string[],
 *   mood?: "good" | "bad" | "big", linger?: boolean, scene?: Scene}} News
 */

/**
 * @typedef {{name: string, score?: number, online?: boolean, left?: boolean, bot?: string | null,
 *   runner?: string | null, new_key?: boolean, fingerprint?: string, autoplay?: string | null,
 *   agreed?: boolean, late?: boolean}} Player
 * @typedef {{winners: string[], verified: boolean, cheaters: string[], cancelled: boolean, one_sided?: boolean}} Result
 * @typedef {{id: string, game: string, title: string, rules: Record<string, string>, changed: boolean, host: string,
 *   players: Player[], agreed: boolean, waiting_for: string[], may_drop: string[], problem: string}} NextRound
 * @typedef {{name: string, words: string, new_key?: boolean, watcher?: boolean}} Knocking
 * @typedef {{phase: "lobby" | "dealing" | "playing" | "paused" | "over", game: string, rules: Record<string, string>,
 *   you: string, head: string, new_card: string | null, players: Player[], turn: string | null, waiting_for: string[], result: Result | null,
 *   table: string, host: boolean, private: boolean, seats: number | null, round: number,
 *   tally: Record<string, number>, progress: {stage: string, done: number, of: number} | null,
 *   votes: Record<string, string[]>, again: string[], knocking: Knocking[], words: string | null, playing?: GameView,
 *   zones?: Zone[], offers?: Offer[], warnings?: string[], watching?: boolean, watchers?: string[],
 *   talk?: boolean, hands_on?: boolean, late?: boolean, meanwhile?: Status | null, prompt?: string,
 *   next?: NextRound | null}} Status
 */

/**
 * @typedef {{status: Status, table: string | null, waiting: string, verdict: string[]}} Seat
 * @typedef {{url: string, address: string, code: string | null, qr: string}} Invitation
 * @typedef {{cursor: string, name: string | null, names: string[], suggested_name: string, privacy: string,
 *   invitation: Invitation, seat: Seat | null, returning: boolean, ended: string | null,
 *   unfinished: {id: string, table: string, title: string, others: string[]}[], news: News[], fresh: boolean,
 *   reset: boolean}} State
 * @typedef {{key: string, help: string, default: string, choices: string[], numbers: number[] | null}} HouseRule
 * @typedef {{game: string, title: string, about: string, ages: string, players: number[], luck: boolean, deck: string,
 *   minutes: number, house_rules: HouseRule[], cover?: (string | null)[]}} Game
 * @typedef {{title: string, about: string, rules: Record<string, string>, minutes: number}} Preset
 * @typedef {{rules: Record<string, string>, minutes: number, warning: string, presets: Preset[]}} Setup
 * @typedef {{id: string, table: string, host: string, title: string, game: string, players: number, seated: string[],
 *   playing: boolean, private: boolean, problem: string}} Nearby
 * @typedef {{back: number, when: string, table: string, game: string, title: string, players: string[],
 *   scores: number[], result: Result | null, verdict: string[]}} PastGame
 * @typedef {{table: string, playing: GameView, players: string[], news: News[], verdict: string[],
 *   bots: (string | null)[], runners: (string | null)[]}} Replay
 */

/** @typedef {{view: () => import("./dom.js").Child, close?: () => void}} Screen */

export {};
