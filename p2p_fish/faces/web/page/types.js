// Generated from the Python definitions by scripts/make_page_types.py.

/**
 * @typedef {{
 *   words: string[],
 *   label: string,
 *   weight?: "button" | "main",
 *   player?: string,
 *   confirm?: string,
 *   group?: string,
 *   choice?: string,
 *   form?: "game",
 * }} Action
 */

/**
 * @typedef {{
 *   code: string,
 *   text: string,
 *   tone: "good" | "plain" | "warning",
 * }} Badge
 */

/**
 * @typedef {{
 *   number: number,
 *   answer?: any,
 *   failure?: Failure,
 * }} CallReply
 */

/**
 * @typedef {{
 *   wish: [Wishes, null],
 *   enter: [Code, null],
 *   add_player: [Name, Labelled],
 *   drop_player: [ForPlayer, null],
 *   others: [object, Labelled[]],
 *   claim: [ForPlayer, null],
 *   answer: [Words, null],
 *   remember: [Keep, null],
 *   games: [Narrowing, Games],
 *   setup: [GameChoice, Setup],
 *   lesson: [GameChoice, Lesson],
 *   add_deck: [NewDeck, DeckView],
 *   deck: [OfDeck, DeckView],
 *   drop_deck: [OfDeck, null],
 *   sit: [Sit, null],
 *   do: [Do, Done],
 *   say: [Say, null],
 *   history: [ForPlayer, Past],
 *   replay: [OfGame, Replay],
 *   record: [OfGame, SavedFile],
 * }} Calls
 */

/**
 * @typedef {{
 *   sign: string,
 *   words: string,
 *   set: string,
 * }} CardFace
 */

/**
 * @typedef {{
 *   code: string,
 *   label: string,
 *   cards: string[],
 * }} CardGroup
 */

/**
 * @typedef {{
 *   code: string,
 * }} Code
 */

/**
 * @typedef {{
 *   title: string,
 *   value: string,
 * }} DeckOfSets
 */

/**
 * @typedef {{
 *   id: string,
 *   title: string,
 *   sets: string[][],
 * }} DeckView
 */

/**
 * @typedef {{
 *   player: string,
 *   words: string[],
 *   moment?: string,
 *   choice?: GameChoice | null,
 * }} Do
 */

/**
 * @typedef {{
 *   hint?: HintReply,
 * }} Done
 */

/**
 * @typedef {{
 *   error: string,
 *   code: string,
 *   actions: Action[],
 *   private?: boolean,
 * }} Failure
 */

/**
 * @typedef {{
 *   player: string,
 * }} ForPlayer
 */

/**
 * @typedef {{
 *   game?: string | null,
 *   preset?: string | null,
 *   rules?: Record<string, string>,
 *   cards?: string | null,
 *   players?: number | null,
 * }} GameChoice
 */

/**
 * @typedef {{
 *   title: string,
 *   about: string,
 *   deck: "other" | "standard" | "tic",
 *   scored_in: string,
 *   luck: boolean,
 *   note: string,
 *   faces?: Record<string, CardFace>,
 *   seat_notes?: string[],
 *   sides?: Side[],
 *   sheet?: ScoreSheet,
 *   choosing?: string[],
 * }} GameView
 */

/**
 * @typedef {{
 *   games: ListedGame[],
 *   levels: Labelled[],
 *   decks: Labelled[],
 * }} Games
 */

/**
 * @typedef {{
 *   key: string,
 *   tab?: string,
 *   wishes?: Wishes,
 *   invitation?: string,
 *   cursors?: Record<string, string>,
 *   inflates?: boolean,
 * }} Hello
 */

/**
 * @typedef {{
 *   move: string[],
 *   reason: string,
 * }} HintReply
 */

/**
 * @typedef {{
 *   run: [Words, null],
 *   games: [Narrowing, Games],
 *   setup: [GameChoice, Setup],
 *   add_deck: [NewDeck, DeckView],
 *   deck: [OfDeck, DeckView],
 *   drop_deck: [OfDeck, null],
 *   arrange: [Seating, null],
 *   results: [Period, PlayerResult[]],
 *   spreadsheet: [Period, SavedFile],
 * }} HostCalls
 */

/**
 * @typedef {{
 *   id: string,
 *   name: string,
 *   shown_as: string,
 *   device: string,
 *   here: boolean,
 *   group: number | null,
 *   table: string | null,
 *   table_id: string | null,
 *   points: number | null,
 *   awaited: boolean,
 *   slow: boolean,
 *   late: boolean,
 *   trouble: string,
 *   actions: Action[],
 * }} HostPlayer
 */

/**
 * @typedef {{
 *   language: string,
 *   invitation: InvitationView,
 *   players: HostPlayer[],
 *   decks: Labelled[],
 *   groups: string[],
 *   tables: TableRow[],
 *   requests: Notice[],
 *   actions: Action[],
 *   in_class: boolean,
 *   games_over: number,
 *   talk: "free" | "off" | "phrases",
 *   names: "free" | "given",
 *   pause: string | null,
 *   standing: StandingRow[] | null,
 * }} HostState
 */

/**
 * @typedef {{
 *   key: string,
 *   label: string,
 *   help: string,
 *   default: string,
 *   choices: string[],
 *   choice_labels: Record<string, string>,
 *   numbers: number[] | null,
 *   allowed: string,
 * }} HouseRuleInfo
 */

/**
 * @typedef {{
 *   url: string,
 *   address: string,
 *   code: string,
 *   qr: string,
 * }} InvitationView
 */

/**
 * @typedef {{
 *   player: string,
 *   settings: Record<string, any>,
 * }} Keep
 */

/**
 * @typedef {{
 *   id: string,
 *   label: string,
 * }} Labelled
 */

/**
 * @typedef {{
 *   title: string,
 *   deck: "other" | "standard" | "tic",
 *   pages: LessonPage[],
 *   text: string[],
 * }} Lesson
 */

/**
 * @typedef {{
 *   text: string,
 *   rows: ((string | null)[])[],
 *   answers: string[],
 *   right: string[],
 *   why: string,
 *   wrong?: Record<string, string>,
 *   faces?: Record<string, CardFace>,
 * }} LessonPage
 */

/**
 * @typedef {{
 *   game: string,
 *   title: string,
 *   about: string,
 *   ages: string,
 *   players: number[],
 *   sizes: number[],
 *   luck: boolean,
 *   deck: "other" | "standard" | "tic",
 *   takes_sets: boolean,
 *   cover: (string | null)[],
 *   house_rules: HouseRuleInfo[],
 *   rules: Record<string, string>,
 *   minutes: number,
 * }} ListedGame
 */

/**
 * @typedef {{
 *   text: string,
 *   asks_code: boolean,
 * }} Locked
 */

/**
 * @typedef {{
 *   name: string,
 * }} Name
 */

/**
 * @typedef {{
 *   player?: string,
 *   players?: number,
 *   age?: number,
 *   minutes?: number,
 * }} Narrowing
 */

/**
 * @typedef {{
 *   player?: string,
 *   text?: string,
 *   file?: string,
 * }} NewDeck
 */

/**
 * @typedef {{
 *   event: string,
 *   n?: number,
 *   player?: string,
 *   target?: string,
 *   what?: string,
 *   cards?: (string | null)[],
 *   text?: string,
 *   later?: string[],
 *   speech?: string,
 *   signs?: string[],
 *   mood?: "bad" | "big" | "good",
 *   linger?: boolean,
 *   scene?: Scene,
 * }} News
 */

/**
 * @typedef {{
 *   code: string,
 *   text: string,
 *   actions: Action[],
 *   tone: "good" | "plain" | "warning",
 *   rings: boolean,
 *   afterwards?: Action[],
 * }} Notice
 */

/**
 * @typedef {{
 *   player?: string,
 *   id: string,
 * }} OfDeck
 */

/**
 * @typedef {{
 *   player: string,
 *   id: string,
 * }} OfGame
 */

/**
 * @typedef {{
 *   words: string[],
 *   label: string,
 *   picks: PickView[],
 *   parts?: PartsView,
 *   group?: string,
 *   unasked_after?: number,
 * }} OfferView
 */

/**
 * @typedef {{
 *   headline: string,
 *   rows: ResultRow[],
 *   remarks: string[],
 *   verified: boolean,
 *   record: string,
 * }} Outcome
 */

/**
 * @typedef {{
 *   kind: "cards" | "players",
 *   prompt: string,
 *   words: string[],
 *   cards: string[],
 *   zone: string,
 *   least: number,
 *   most: number,
 *   players: string[],
 * }} PartsView
 */

/**
 * @typedef {{
 *   games: PastGame[],
 *   tally: Record<string, number>,
 *   remarks: string[],
 * }} Past
 */

/**
 * @typedef {{
 *   id: string,
 *   back: number,
 *   when: string,
 *   table: string,
 *   game: string,
 *   title: string,
 *   round: number,
 *   you: string,
 *   players: string[],
 *   runners: (string | null)[],
 *   scores: number[],
 *   finished: boolean,
 *   resume: string | null,
 *   winners: string[],
 *   verdict: string[],
 * }} PastGame
 */

/**
 * @typedef {{
 *   all?: boolean,
 * }} Period
 */

/**
 * @typedef {{
 *   kind: "card" | "option" | "place" | "player",
 *   value: string,
 *   label: string,
 *   prompt?: string,
 *   zone?: string,
 *   cards?: string[],
 *   group?: string,
 *   sign?: string,
 *   number?: number,
 * }} PickView
 */

/**
 * @typedef {{
 *   title: string,
 *   when: string,
 *   score: number,
 *   won: boolean,
 * }} PlayedGame
 */

/**
 * @typedef {{
 *   name: string,
 *   shown_as: string,
 *   wins: number,
 *   points: number,
 *   games: PlayedGame[],
 * }} PlayerResult
 */

/**
 * @typedef {{
 *   id: string,
 *   name: string,
 *   settings: Record<string, any>,
 *   decks: Labelled[],
 *   seated: boolean,
 *   returning: boolean,
 *   table: string | null,
 *   invitation: InvitationView | null,
 *   ended: Failure | null,
 *   unfinished: UnfinishedGame[],
 * }} PlayerState
 */

/**
 * @typedef {{
 *   id: string,
 *   title: string,
 *   about: string,
 *   rules: Record<string, string>,
 *   changes: Record<string, string>,
 *   minutes: number,
 *   level: string,
 * }} PresetInfo
 */

/**
 * @typedef {{
 *   state?: State,
 *   seats?: SeatUpdate[],
 *   replies?: CallReply[],
 *   host?: HostState,
 *   refused?: string,
 *   stopped?: boolean,
 * }} Push
 */

/**
 * @typedef {{
 *   game: GameView,
 *   rules: Record<string, string>,
 *   table: string,
 *   seats: ReplaySeat[],
 *   news: News[],
 *   scores: number[],
 *   score_texts: string[],
 *   finished: boolean,
 *   verdict: string[],
 * }} Replay
 */

/**
 * @typedef {{
 *   name: string,
 *   bot: string | null,
 *   runner: string | null,
 * }} ReplaySeat
 */

/**
 * @typedef {{
 *   seat: SeatView,
 *   place: number,
 *   won: boolean,
 * }} ResultRow
 */

/**
 * @typedef {{
 *   title: string,
 *   terms: Terms,
 *   changed: boolean,
 *   seats: SeatView[],
 *   earlier_rules: Record<string, Record<string, string>>,
 *   free: number,
 *   safety_words: string,
 * }} Room
 */

/**
 * @typedef {{
 *   key: string,
 *   label: string,
 *   value: string,
 *   shown: string,
 *   help: string,
 *   usual: boolean,
 * }} RuleView
 */

/**
 * @typedef {{
 *   name: string,
 *   data: string,
 * }} SavedFile
 */

/**
 * @typedef {{
 *   player: string,
 *   text?: string,
 *   phrase?: string,
 * }} Say
 */

/**
 * @typedef {{
 *   zones: ZoneView[],
 *   scores: number[],
 *   score_texts?: string[],
 *   turn: string | null,
 *   travel: Travel[],
 * }} Scene
 */

/**
 * @typedef {{
 *   caption: string,
 *   columns: string[],
 *   rows: SheetRow[],
 *   total: SheetRow,
 *   open: boolean,
 * }} ScoreSheet
 */

/**
 * @typedef {{
 *   player: string,
 *   view: TableView | null,
 *   news: News[],
 *   fresh: boolean,
 *   reset: boolean,
 *   cursor: string,
 * }} SeatUpdate
 */

/**
 * @typedef {{
 *   name: string,
 *   you: boolean,
 *   bot: boolean,
 *   here: boolean,
 *   team: number | null,
 *   fingerprint: string,
 *   badges: Badge[],
 *   cards: number,
 *   points: number,
 *   score: string,
 *   wins: number,
 * }} SeatView
 */

/**
 * @typedef {{
 *   game?: string | null,
 *   preset?: string | null,
 *   rules?: Record<string, string>,
 *   cards?: string | null,
 *   players?: number | null,
 *   size: number,
 *   talk?: "free" | "off" | "phrases",
 *   names?: "free" | "given",
 * }} Seating
 */

/**
 * @typedef {{
 *   rules: Record<string, string>,
 *   minutes: number,
 *   warning: string,
 *   presets: PresetInfo[],
 * }} Setup
 */

/**
 * @typedef {{
 *   label: string,
 *   points: number[],
 *   remark: string,
 * }} SheetRow
 */

/**
 * @typedef {{
 *   name: string,
 *   players: string[],
 * }} Side
 */

/**
 * @typedef {{
 *   game?: string | null,
 *   preset?: string | null,
 *   rules?: Record<string, string>,
 *   cards?: string | null,
 *   players?: number | null,
 *   player: string,
 *   kind: "host" | "join" | "resume" | "solo" | "watch",
 *   table?: string,
 *   along?: string[],
 *   bots?: number,
 *   level?: string,
 *   title?: string | null,
 *   private?: boolean,
 *   talk?: boolean,
 *   watchers?: boolean,
 *   hands_on?: boolean,
 * }} Sit
 */

/**
 * @typedef {{
 *   name: string,
 *   place: number,
 *   games: number,
 *   wins: number,
 *   points: number,
 * }} StandingRow
 */

/**
 * @typedef {{
 *   locked: Locked | null,
 *   language: string,
 *   languages: Labelled[],
 *   players: PlayerState[],
 *   names: "free" | "given",
 *   talk: "free" | "off" | "phrases",
 *   phrases: Labelled[],
 *   privacy: string,
 *   invitation: InvitationView | null,
 *   notices: Notice[],
 *   pause: string | null,
 *   standing: StandingRow[] | null,
 *   tables: TableRow[] | null,
 *   tables_problem: string,
 * }} State
 */

/**
 * @typedef {{
 *   id: string,
 *   table: string,
 *   game: string,
 *   title: string,
 *   host: string,
 *   stage: "playing" | "result" | "waiting",
 *   private: boolean,
 *   seats: TableSeat[],
 *   problem: string,
 * }} TableRow
 */

/**
 * @typedef {{
 *   name: string,
 *   bot: boolean,
 *   here: boolean,
 *   points: number | null,
 *   wins: number,
 *   awaited: boolean,
 *   won: boolean,
 * }} TableSeat
 */

/**
 * @typedef {{
 *   stage: "dealing" | "paused" | "playing" | "result" | "waiting",
 *   headline: string,
 *   heading: string,
 *   subheading: string,
 *   table: string,
 *   table_id: string,
 *   private: boolean,
 *   you: string,
 *   hosting: boolean,
 *   watching: boolean,
 *   moment: string,
 *   round: number,
 *   terms: Terms,
 *   game: GameView,
 *   seats: SeatView[],
 *   turn: string | null,
 *   awaited: string[],
 *   zones: ZoneView[],
 *   offers: OfferView[],
 *   new_card: string | null,
 *   progress: number | null,
 *   actions: Action[],
 *   notices: Notice[],
 *   outcome: Outcome | null,
 *   room: Room | null,
 *   watchers: string[],
 *   may_talk: boolean,
 *   hands_on: boolean,
 *   address: string | null,
 *   join_command: string | null,
 * }} TableView
 */

/**
 * @typedef {{
 *   cards: string[],
 *   played_by: string[],
 *   taken_by: string,
 * }} TakenTrick
 */

/**
 * @typedef {{
 *   game: string,
 *   title: string,
 *   rules: RuleView[],
 *   deck: DeckOfSets | null,
 * }} Terms
 */

/**
 * @typedef {{
 *   card: string | null,
 *   source: string,
 *   to: string,
 *   source_place?: number,
 *   to_place?: number,
 * }} Travel
 */

/**
 * @typedef {{
 *   id: string,
 *   name: string,
 *   when: string,
 *   table: string,
 *   game: string,
 *   title: string,
 *   players: string[],
 *   others: string[],
 * }} UnfinishedGame
 */

/**
 * @typedef {{
 *   languages?: string[],
 *   tables?: boolean,
 *   tv?: boolean | string,
 * }} Wishes
 */

/**
 * @typedef {{
 *   words: string[],
 * }} Words
 */

/**
 * @typedef {{
 *   id: string,
 *   name: string,
 *   title: string,
 *   owner: string | null,
 *   seen_by: "all" | "nobody" | "owner",
 *   shape: "fan" | "grid" | "sets" | "stack" | "trick",
 *   count: number,
 *   cards: (string | null)[],
 *   sets?: string[][],
 *   columns?: number,
 *   places?: string[],
 *   played_by?: string[],
 *   last?: TakenTrick,
 *   looking?: number[],
 *   groups?: CardGroup[],
 *   refusals?: Record<string, string>,
 *   orders?: CardGroup[],
 * }} ZoneView
 */

export {};
