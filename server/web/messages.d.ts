// The fields of proto/citecast/v1 that the page uses, as JSON carries them.
declare namespace v1 {
  // RFC 3339, in UTC.
  type Time = string;

  interface Named { id: string; title: string }
  interface Filters { topic?: number; since?: Time; before?: Time }
  interface Query extends Filters {
    top?: number; title?: string; abstract?: string; authors?: string[]; references?: string[];
    candidates?: string[]; exclude?: string[]; explain?: boolean;
  }
  interface Reason { family: string; score: number; evidence: string; papers: Named[] }
  interface RankedPaper extends Named {
    rank: number; probability: number; time?: Time; citations: number; unknown: boolean;
    reasons: Reason[];
  }
  interface Ranking { papers: RankedPaper[]; knows: string }
  interface ForecastPaper extends Named {
    citations: number; expected: number; previous: number; expected_share: number;
    previous_share: number;
  }
  interface Forecast { papers: ForecastPaper[]; days: number; rate: number }

  interface Accuracy {
    citations: number; log_likelihood: number; recall_at_20: number; recall_at_100: number;
  }
  interface Scorecard { model?: Accuracy; recent_popularity?: Accuracy }
  interface Status {
    papers: number; citations: number; updates: number; model_version: number; sequence: string;
    pending_citations: number; q: number; library_time?: Time; topics: number; updating: boolean;
    last_update_error: string; read_only_reason: string; refreshes: number; scorecard?: Scorecard;
  }
  interface Coefficient { name: string; value: number; standard_error?: number }
  interface Head { name: string; knows: string; citations: number; coefficients: Coefficient[] }
  interface Model { settings: {model: string; mode: string}; heads: Head[] }
  interface Update {
    number: number; library_time?: Time; seconds: number; error: string; scorecard?: Scorecard;
  }

  interface Paper extends Named {
    time?: Time; abstract: string; authors: string[]; references: string[]; aliases: string[];
  }
  interface PaperReport {
    paper: Paper; waiting_references: string[]; links: {in_degree: number};
  }
  interface FoundPaper extends Named { authors: string[]; time?: Time; citations: number }
  interface Found { papers: FoundPaper[]; matches: number }
  interface CitationCounts { periods: Time[]; citations: number[]; months: number }

  interface Share { topic: number; share: number }
  interface Topic {
    number: number; words: string[]; share: number; shares: number[];
    papers: (Named & {citations: number; share: number})[];
  }
  interface TopicList { topics: Topic[]; periods: Time[] }
  interface TopicHistory {
    own: Share[]; current: Share[]; points: {library_time?: Time; topics: Share[]}[];
    movers: (Named & {influence: number; topic: number; away: boolean})[];
  }
  interface Flow { citing_topic: number; cited_topic: number; amount: number }
  interface Drift extends Named { distance: number; from_topic: number; to_topic: number }

  // Each method's request and response.
  interface Methods {
    Forecast: [Filters & {top?: number; rising?: boolean; ids?: string[]}, Forecast];
    GetBibtex: [{ids: string[]}, {bibtex: string}];
    GetCitationCounts: [{id: string}, CitationCounts];
    GetModel: [{}, Model];
    GetPaper: [{id: string}, PaperReport];
    GetStatus: [{}, Status];
    GetTopicHistory: [{id: string; points: number; movers: number}, TopicHistory];
    GetTopicPropagation: [{flows: number}, {flows: Flow[]}];
    ListDrifts: [{top: number}, {drifts: Drift[]}];
    ListTopics: [{words: number; papers: number}, TopicList];
    ListUpdates: [{limit: number}, {updates: Update[]}];
    Rank: [{query: Query}, {ranking: Ranking}];
    SearchPapers: [{words: string; top: number}, Found];
  }
}
