#include "core/graph/citation_graph.h"

#include <random>
#include <set>
#include <vector>

#include "gtest/gtest.h"

namespace citecast {
namespace {

using Matrix = std::vector<std::vector<uint32_t>>;

// The definitions, summed over all pairs of papers.
LinkStatistics BruteForce(const Matrix& y, const std::vector<bool>& recent,
                          size_t j) {
  LinkStatistics links{};
  for (size_t a = 0; a < y.size(); ++a) {
    links[kInDegree] += y[a][j];
    links[kRecentInDegree] += recent[a] ? y[a][j] : 0;
    links[kOutDegree] += y[j][a];
    for (size_t b = 0; b < y.size(); ++b) {
      links[kSecondInDegree] += y[b][a] * y[a][j];
      links[kSeller] += y[b][a] * y[a][j] * y[b][j];
      links[kBroker] += y[b][j] * y[j][a] * y[b][a];
      links[kBuyer] += y[j][b] * y[b][a] * y[j][a];
      links[kSecondOutDegree] += y[j][b] * y[b][a];
    }
  }
  return links;
}

TEST(CitationGraphTest, MatchesBruteForceAfterEveryRandomChange) {
  for (uint32_t seed = 0; seed < 12; ++seed) {
    std::mt19937 random(seed);
    const size_t size = 3 + seed;
    CitationGraph graph;
    for (size_t i = 0; i < size; ++i) graph.AddPaper();
    Matrix y(size, std::vector<uint32_t>(size));
    std::vector<bool> recent(size);
    std::vector<LinkStatistics> followed(size);

    for (int change = 0; change < 400; ++change) {
      const PaperIndex a = random() % size;
      const PaperIndex b = random() % size;
      if (a == b) {
        recent[a] = random() % 2 == 0;
        graph.SetRecent(a, recent[a]);
      } else if (random() % 3 == 0) {
        ASSERT_EQ(graph.RemoveCitation(a, b), y[a][b] == 1);
        y[a][b] = 0;
      } else {
        ASSERT_EQ(graph.AddCitation(a, b), y[a][b] == 0);
        y[a][b] = 1;
      }
      // Reading only the papers reported as changed must be enough.
      graph.DrainChanged(
          [&](PaperIndex paper) { followed[paper] = graph.statistics(paper); });
      size_t citations = 0;
      size_t recent_citations = 0;
      for (size_t j = 0; j < size; ++j) {
        ASSERT_EQ(followed[j], BruteForce(y, recent, j))
            << seed << " " << change;
        citations += followed[j][kInDegree];
        recent_citations += followed[j][kRecentInDegree];
      }
      ASSERT_EQ(graph.citations(), citations);
      ASSERT_EQ(graph.recent_citations(), recent_citations);
    }
  }
}

}  // namespace
}  // namespace citecast
