#include "server/rpc/reports.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "core/kernels/kernels.h"
#include "proto/convert/events.h"
#include "proto/convert/time.h"
#include "server/rpc/topic_reports.h"

namespace citecast {
namespace {

// More than a row takes beside its id and title.
constexpr size_t kRowOverheadBytes = 64;

void AddHead(const ModelReport& report, size_t index,
             v1::GetModelResponse& response) {
  const Head& head = report.model.heads[index];
  const Knowledge knowledge = report.model.KnowledgeOf(index);
  v1::Head& out = *response.add_heads();
  out.set_name(report.settings.extended() || index == 0 ? knowledge.Kind()
                                                        : "draft");
  out.set_knows(knowledge.Name());
  out.set_citations(head.citations);
  for (const uint32_t f : report.model.FeaturesOf(index, report.settings)) {
    v1::Coefficient& coefficient = *out.add_coefficients();
    coefficient.set_name(report.feature_names[f]);
    coefficient.set_value(head.beta[f]);
    if (const auto& error = head.standard_errors[f])
      coefficient.set_standard_error(*error);
  }
}

void Fill(const Accuracy& accuracy, v1::Accuracy& out) {
  out.set_citations(accuracy.citations());
  out.set_log_likelihood(accuracy.log_likelihood());
  out.set_recall_at_20(accuracy.RecallAt(20));
  out.set_recall_at_100(accuracy.RecallAt(100));
}

void Fill(const Accuracy& model, const Accuracy& baseline, v1::Scorecard& out) {
  Fill(model, *out.mutable_model());
  Fill(baseline, *out.mutable_recent_popularity());
}

v1::Reason ReasonToProto(const Reason& reason) {
  v1::Reason out;
  out.set_family(Name(reason.family));
  out.set_score(reason.score);
  out.set_evidence(reason.evidence);
  for (const Reason::Witness& paper : reason.papers) {
    v1::Witness& witness = *out.add_papers();
    witness.set_id(paper.id);
    witness.set_title(paper.title);
  }
  return out;
}

template <typename Request>
RowFilter FilterOf(const Request& request) {
  RowFilter filter;
  if (request.has_since()) filter.since = FromProto(request.since());
  if (request.has_before()) filter.before = FromProto(request.before());
  if (request.has_topic()) filter.topic = request.topic();
  return filter;
}

}  // namespace

Query FromProto(const v1::Query& query) {
  Query result{
      .top = query.top(),
      .title = query.title(),
      .abstract = query.abstract(),
      .authors = {query.authors().begin(), query.authors().end()},
      .topics = {query.topics().begin(), query.topics().end()},
      .like = query.like(),
      .references = {query.references().begin(), query.references().end()},
      .candidates = {query.candidates().begin(), query.candidates().end()},
      .exclude = {query.exclude().begin(), query.exclude().end()}};
  result.explain = query.explain();
  result.filter = FilterOf(query);
  return result;
}

ForecastQuery FromProto(const v1::ForecastRequest& request) {
  return {.days = request.days(),
          .top = request.top(),
          .rising = request.rising(),
          .ids = {request.ids().begin(), request.ids().end()},
          .filter = FilterOf(request)};
}

v1::Ranking ToProto(const Ranking& ranking, size_t first, size_t max_bytes) {
  v1::Ranking page;
  page.set_sequence(ranking.sequence);
  page.set_model_version(ranking.model_version);
  page.set_head(ranking.head);
  page.set_knows(ranking.knows);
  page.set_log_denominator(ranking.log_denominator);
  page.set_untrained(ranking.model_version == 0);
  size_t bytes = 0;
  for (size_t i = first; i < ranking.papers.size() && bytes < max_bytes; ++i) {
    const RankedPaper& paper = ranking.papers[i];
    bytes += paper.id.size() + paper.title.size() + kRowOverheadBytes;
    v1::RankedPaper& row = *page.add_papers();
    row.set_id(paper.id);
    row.set_unknown(paper.unknown);
    if (paper.unknown) continue;
    row.set_rank(i + 1);
    row.set_title(paper.title);
    row.set_probability(paper.probability);
    *row.mutable_time() = ToProto(paper.time);
    row.set_citations(paper.citations);
    for (const Reason& reason : paper.reasons)
      bytes += (*row.add_reasons() = ReasonToProto(reason)).ByteSizeLong();
  }
  return page;
}

v1::GetStatusResponse ToProto(const StatusReport& status) {
  v1::GetStatusResponse response;
  response.set_papers(status.papers);
  response.set_citations(status.citations);
  response.set_updates(status.updates);
  response.set_model_version(status.model_version);
  response.set_sequence(status.sequence);
  response.set_pending_citations(status.pending_citations);
  response.set_q(status.q);
  response.set_waiting_references(status.waiting_references);
  if (status.library_time) {
    *response.mutable_library_time() = ToProto(*status.library_time);
  }
  response.set_topics(status.topics);
  response.set_updating(status.updating);
  response.set_refreshing(status.refreshing);
  response.set_refreshes(status.refreshes);
  response.set_last_update_error(std::string(status.last_update.message()));
  *response.mutable_references() = ToProto(status.references);
  Fill(status.held_out, status.baseline, *response.mutable_scorecard());
  response.set_vector_target(kernels::TargetName());
  response.set_model_checksum(
      absl::StrCat(absl::Hex(status.model_checksum, absl::kZeroPad16)));
  return response;
}

v1::GetModelResponse ToProto(const ModelReport& report) {
  v1::GetModelResponse response;
  v1::ModelSettings& settings = *response.mutable_settings();
  settings.set_model(Name(report.settings.model));
  settings.set_mode(Name(report.settings.mode));
  settings.set_q(report.settings.q);
  settings.set_window(report.settings.window);
  settings.set_lambda(report.settings.Penalty());
  settings.set_rounds(report.settings.rounds);
  settings.set_move(Name(report.settings.Moved()));
  settings.set_topics(report.settings.topics);
  settings.set_refresh(Name(report.settings.refresh));
  settings.set_sample(report.settings.sample);
  settings.set_postings(report.settings.postings);
  for (size_t family = 0; family < kFamilyNames.size(); ++family) {
    if (!report.settings.Uses(static_cast<Family>(family)))
      settings.add_without(kFamilyNames[family]);
  }
  response.set_model_version(report.model.version);
  response.set_untrained(!report.model.trained());
  const Model& model = report.model;
  AddHead(report, model.draft_head, response);
  for (size_t head = 0; head < model.heads.size(); ++head) {
    if (head != model.draft_head &&
        (head == 0 || model.heads[head].citations > 0))
      AddHead(report, head, response);
  }
  return response;
}

v1::UpdateSummary ToProto(const UpdateReport& update) {
  v1::UpdateSummary summary;
  summary.set_number(update.number);
  summary.set_sequence(update.sequence);
  *summary.mutable_library_time() = ToProto(update.library_time);
  summary.set_observations(update.observations);
  summary.set_citations(update.citations);
  summary.set_seconds(update.seconds);
  summary.set_error(std::string(update.status.message()));
  if (!update.status.ok()) return summary;
  const UpdateProgress& progress = update.progress;
  const auto fitted = static_cast<double>(progress.fitted_citations);
  summary.set_log_likelihood_before(progress.value_before / fitted);
  summary.set_log_likelihood_after(progress.value_after / fitted);
  Fill(progress.held_out, progress.baseline, *summary.mutable_scorecard());
  summary.set_rounds(progress.rounds);
  summary.set_papers_moved(progress.papers_moved);
  summary.set_converged(progress.converged);
  return summary;
}

v1::GetPaperResponse ToProto(const PaperReport& report) {
  v1::GetPaperResponse response;
  *response.mutable_paper() = ToProto(report.paper);
  response.mutable_waiting_references()->Add(report.waiting_references.begin(),
                                             report.waiting_references.end());
  response.mutable_current_topics()->Add(report.current_topics.begin(),
                                         report.current_topics.end());
  response.set_topic_source(ToProto(report.topic_source));
  v1::LinkStatistics& links = *response.mutable_links();
  links.set_in_degree(report.links[kInDegree]);
  links.set_second_in_degree(report.links[kSecondInDegree]);
  links.set_recent_in_degree(report.links[kRecentInDegree]);
  links.set_seller(report.links[kSeller]);
  links.set_broker(report.links[kBroker]);
  links.set_buyer(report.links[kBuyer]);
  links.set_out_degree(report.links[kOutDegree]);
  links.set_second_out_degree(report.links[kSecondOutDegree]);
  return response;
}

v1::GetCitationCountsResponse ToProto(const CitationCounts& counts) {
  v1::GetCitationCountsResponse response;
  for (const absl::Time start : counts.periods.starts)
    *response.add_periods() = ToProto(start);
  response.mutable_citations()->Add(counts.citations.begin(),
                                    counts.citations.end());
  response.set_months(counts.periods.months);
  return response;
}

v1::ForecastResponse ToProto(const ForecastReport& report) {
  v1::ForecastResponse response;
  response.set_rate(report.rate);
  response.set_sequence(report.version.sequence);
  response.set_model_version(report.version.model);
  response.set_untrained(report.version.model == 0);
  for (const ForecastReport::Paper& paper : report.papers) {
    v1::ForecastPaper& row = Label(paper.label, *response.add_papers());
    row.set_expected(paper.expected);
    row.set_previous(paper.previous);
    row.set_expected_share(paper.expected_share);
    row.set_previous_share(paper.previous_share);
  }
  return response;
}

v1::SearchPapersResponse ToProto(const SearchResult& result) {
  v1::SearchPapersResponse response;
  response.set_matches(result.matches);
  for (const SearchResult::Paper& paper : result.papers) {
    v1::FoundPaper& row = Label(paper.label, *response.add_papers());
    row.mutable_authors()->Add(paper.authors.begin(), paper.authors.end());
    *row.mutable_time() = ToProto(paper.time);
  }
  return response;
}

}  // namespace citecast
