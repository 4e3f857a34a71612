#include "core/graph/citation_graph.h"

#include <cmath>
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
      for (const auto [paper, extent] : graph.TakeChanged())
        followed[paper] = graph.statistics(paper);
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

TEST(CitationGraphTest, DecayedCountsMatchBruteForceAfterEveryRandomChange) {
  constexpr PaperIndex kSize = 10;
  for (const uint32_t days : {1, 100, 1000, 20'000}) {
    std::mt19937 random(days);
    CitationGraph graph;
    for (size_t i = 0; i < kSize; ++i) graph.AddPaper();
    std::vector<DecayedCounts> followed(kSize);
    for (int change = 0; change < 2000; ++change) {
      const PaperIndex a = random() % kSize;
      const PaperIndex b = random() % kSize;
      if (a == b || random() % 4 == 0) {
        graph.SetDay(a, static_cast<float>(random() % days));
      } else if (random() % 2 == 0) {
        graph.RemoveCitation(a, b);
      } else {
        graph.AddCitation(a, b);
      }
      for (const auto [paper, extent] : graph.TakeChanged()) {
        if (extent == CitationGraph::Change::kAny)
          followed[paper] = graph.decayed(paper);
      }
      for (PaperIndex paper = 0; paper < kSize; ++paper) {
        for (size_t i = 0; i < kDecayDays.size(); ++i) {
          const auto fade = [&](double day) {
            return std::exp((day - days) / kDecayDays[i]);
          };
          double expected = 0;
          for (const PaperIndex citer : graph.citers(paper))
            expected += fade(graph.day(citer));
          ASSERT_NEAR(fade(followed[paper][i]), expected,
                      1e-9 + 1e-6 * expected)
              << days << " " << change;
        }
      }
    }
  }
}

}  // namespace
}  // namespace citecast
