// Translates queries and what the engine reports.

#ifndef CITECAST_SERVER_RPC_REPORTS_H_
#define CITECAST_SERVER_RPC_REPORTS_H_

#include "absl/types/span.h"
#include "citecast/v1/insight.pb.h"
#include "citecast/v1/ranking.pb.h"
#include "core/engine/reports.h"
#include "core/insight/outlook.h"
#include "core/insight/papers.h"
#include "core/insight/search.h"
#include "core/ranking/query.h"

namespace citecast {

Query FromProto(const v1::Query& query);
ForecastQuery FromProto(const v1::ForecastRequest& request);

// The rows from `first` on, until they fill about `max_bytes`.
v1::Ranking ToProto(const Ranking& ranking, size_t first, size_t max_bytes);
v1::GetStatusResponse ToProto(const StatusReport& status);
v1::GetModelResponse ToProto(const ModelReport& report);
v1::UpdateSummary ToProto(const UpdateReport& update);
v1::GetPaperResponse ToProto(const PaperReport& report);
v1::GetCitationCountsResponse ToProto(const CitationCounts& counts);
v1::ForecastResponse ToProto(const ForecastReport& report);
v1::SearchPapersResponse ToProto(const SearchResult& result);

}  // namespace citecast

#endif  // CITECAST_SERVER_RPC_REPORTS_H_
