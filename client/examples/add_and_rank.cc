// Adds papers to a server, and prints the five likeliest to be cited next.
// Each line of input is a paper's id, then the ids that it cites.
//
//   printf 'a\nb a\nc a b\n' | add_and_rank 127.0.0.1:50051

#include <cstdint>
#include <iostream>
#include <sstream>
#include <string>
#include <utility>

#include "client/bulk_writer.h"
#include "client/client.h"

namespace {

void ReportRejection(const citecast::v1::Receipt& receipt) {
  if (!receipt.error().empty()) std::cerr << receipt.error() << "\n";
}

// Returns a sequence number at which queries see every paper.
absl::StatusOr<uint64_t> AddPapers(const citecast::Client& client) {
  citecast::BulkWriter writer(client);
  for (std::string line; std::getline(std::cin, line);) {
    citecast::v1::Event event;
    citecast::v1::Paper& paper = *event.mutable_paper();
    std::istringstream ids(line);
    if (!(ids >> *paper.mutable_id())) continue;
    for (std::string cited; ids >> cited;) paper.add_references(cited);
    absl::Status status = writer.Write(std::move(event), ReportRejection);
    if (!status.ok()) return status;
  }
  return writer.Finish();
}

absl::Status AddAndRank(const std::string& address) {
  const auto client = citecast::Client::Connect(address);
  if (!client.ok()) return client.status();
  const absl::StatusOr<uint64_t> sequence = AddPapers(*client);
  if (!sequence.ok()) return sequence.status();

  citecast::v1::Query query;
  query.set_top(5);
  query.set_min_sequence(*sequence);
  const absl::StatusOr<citecast::v1::Ranking> ranking = client->Rank(query);
  if (!ranking.ok()) return ranking.status();
  for (const citecast::v1::RankedPaper& paper : ranking->papers()) {
    std::cout << paper.id() << " " << paper.probability() << "\n";
  }
  return absl::OkStatus();
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: add_and_rank HOST:PORT < PAPERS\n";
    return 2;
  }
  const absl::Status status = AddAndRank(argv[1]);
  if (!status.ok()) std::cerr << status << "\n";
  return status.ok() ? 0 : 1;
}
