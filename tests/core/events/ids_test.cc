#include "core/events/ids.h"

#include <string>
#include <vector>

#include "gtest/gtest.h"

namespace citecast {
namespace {

TEST(IdKeyTest, TheUsualSpellingsShareAKey) {
  const std::vector<std::vector<std::string>> ids = {
      {"10.1000/a<1>;b", "10.1000/A<1>;B", "doi:10.1000/a<1>;b",
       "DOI: 10.1000/a<1>;b", " https://doi.org/10.1000/A%3C1%3e;b ",
       "http://dx.doi.org/10.1000/a<1>;b", "doi.org/10.1000/a<1>;b%20"},
      {"hep-th/9711200", "arXiv:hep-th/9711200v3", "HEP-TH/9711200",
       "https://arxiv.org/abs/hep-th/9711200", "10.48550/arXiv.hep-th/9711200"},
      {"math/0309136", "math.GT/0309136"},
      {"2101.00001", "2101.00001v2", "arxiv:2101.00001 [cs.DL]",
       "https://www.arxiv.org/pdf/2101.00001v1.pdf",
       "https://doi.org/10.48550/ARXIV.2101.00001"},
      {"W2741809807", "w2741809807", "https://openalex.org/W2741809807",
       "openalex:W2741809807", "https://api.openalex.org/works/w2741809807"}};
  for (const std::vector<std::string>& spellings : ids) {
    for (const std::string& id : spellings) EXPECT_EQ(IdKey(id), spellings[0]);
  }
}

TEST(IdKeyTest, OtherIdsStayAsSpelled) {
  for (const char* id :
       {"", "w1", "Smith2001v2", " a", "10.5/X", "1234.56789v1",
        "Box/9711200v1", "https://example.org/A", "doi:", "arxiv:", "10.1000/",
        "v1", "/9711200"}) {
    EXPECT_EQ(IdKey(id), id);
  }
}

}  // namespace
}  // namespace citecast
