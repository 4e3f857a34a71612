#ifndef CITECAST_CLIENT_CLI_RANKING_TEXT_H_
#define CITECAST_CLIENT_CLI_RANKING_TEXT_H_

// The forms in which a ranking is printed.

#include <string>

#include "absl/status/status.h"
#include "citecast/v1/ranking.pb.h"

namespace citecast {

class Client;

std::string RankingTable(const v1::Ranking& ranking);
std::string RankingCsv(const v1::Ranking& ranking);
// Asks `client` for each paper's authors and other ids.
absl::Status PrintRankingBibtex(const Client& client,
                                const v1::Ranking& ranking);

}  // namespace citecast

#endif  // CITECAST_CLIENT_CLI_RANKING_TEXT_H_
