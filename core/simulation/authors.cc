#include "core/simulation/authors.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "core/simulation/text.h"

namespace citecast::simulation {
namespace {

constexpr double kCoauthors = 1;
constexpr double kCoauthorsLogDeviation = 0.8;
constexpr double kNewcomerChance = 0.25;
// Of looking in any of the paper's topics, rather than in its field.
constexpr double kVisitorChance = 0.2;

std::string Name(uint32_t author) {
  constexpr std::string_view kGivenName = "Author ";
  std::string name(kGivenName);
  AppendMadeUpWord(author, name);
  name[kGivenName.size()] = absl::ascii_toupper(name[kGivenName.size()]);
  return name;
}

}  // namespace

AuthorPool::AuthorPool(uint64_t seed, uint32_t topics)
    : random_(seed, Stream::kAuthors), bylines_(topics) {}

std::vector<std::string> AuthorPool::Draw(const TopicMix& mix) {
  const uint64_t count =
      1 + random_.SkewedCount(kCoauthors, kCoauthorsLogDeviation);
  std::vector<std::string> names;
  while (names.size() < count) {
    const uint32_t author = DrawAuthor(mix);
    std::string name = Name(author);
    if (std::find(names.begin(), names.end(), name) != names.end()) continue;
    names.push_back(std::move(name));
    bylines_[mix.field()].push_back(author);
  }
  return names;
}

uint32_t AuthorPool::DrawAuthor(const TopicMix& mix) {
  const std::vector<uint32_t>& bylines =
      bylines_[random_.Chance(kVisitorChance) ? mix.Draw(random_)
                                              : mix.field()];
  if (bylines.empty() || random_.Chance(kNewcomerChance)) return authors_++;
  const size_t recent = bylines.size() - bylines.size() / 2;
  return bylines[bylines.size() - 1 - random_.Below(recent)];
}

}  // namespace citecast::simulation
