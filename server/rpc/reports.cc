#include "server/rpc/reports.h"

#include <string>

#include "core/kernels/kernels.h"
#include "proto/convert/events.h"
#include "proto/convert/time.h"
#include "server/rpc/topic_reports.h"

namespace citecast {
namespace {

// More than a row takes beside its id and title.
constexpr size_t kRowOverheadBytes = 64;

void AddHead(const std::string& name, const Head& head,
             const std::vector<std::string>& feature_names,
             v1::GetModelResponse& response) {
  v1::Head& out = *response.add_heads();
  out.set_name(name);
  for (size_t f = 0; f < head.beta.size(); ++f) {
    v1::Coefficient& coefficient = *out.add_coefficients();
    coefficient.set_name(feature_names[f]);
    coefficient.set_value(head.beta[f]);
    if (const auto& error = head.standard_errors[f]) {
      coefficient.set_standard_error(*error);
    }
  }
}

}  // namespace

Query FromProto(const v1::Query& query) {
  Query result{
      .top = query.top(),
      .title = query.title(),
      .abstract = query.abstract(),
      .topics = {query.topics().begin(), query.topics().end()},
      .like = query.like(),
      .references = {query.references().begin(), query.references().end()},
      .candidates = {query.candidates().begin(), query.candidates().end()},
      .exclude = {query.exclude().begin(), query.exclude().end()}};
  if (query.has_since()) result.since = FromProto(query.since());
  if (query.has_before()) result.before = FromProto(query.before());
  if (query.has_topic()) result.topic = query.topic();
  return result;
}

v1::Ranking ToProto(const Ranking& ranking, size_t first, size_t max_bytes) {
  v1::Ranking page;
  page.set_sequence(ranking.sequence);
  page.set_model_version(ranking.model_version);
  page.set_head(ranking.head);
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
  response.set_vector_target(kernels::TargetName());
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
  settings.set_move(Name(report.settings.move));
  settings.set_topics(report.settings.topics);
  settings.set_refresh(Name(report.settings.refresh));
  response.set_model_version(report.model.version);
  response.set_untrained(!report.model.trained());
  AddHead("draft", report.model.draft, report.feature_names, response);
  AddHead("anyone", report.model.anyone, report.feature_names, response);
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

}  // namespace citecast
