#include "core/events/fingerprint.h"

#include <xxhash.h>

#include <string>
#include <variant>
#include <vector>

#include "absl/strings/string_view.h"

namespace citecast {
namespace {

// Spells out fields with their lengths, so that no two events read the same.
class Spelling {
 public:
  template <typename... Fields>
  Fingerprint Of(absl::string_view kind, const Fields&... fields) {
    Add(kind);
    (Add(fields), ...);
    const XXH128_hash_t hash = XXH3_128bits(bytes_.data(), bytes_.size());
    return {hash.low64, hash.high64};
  }

 private:
  void Add(uint64_t number) {
    bytes_.append(reinterpret_cast<const char*>(&number), sizeof(number));
  }
  void Add(absl::string_view text) {
    Add(text.size());
    bytes_.append(text.data(), text.size());
  }
  void Add(const std::vector<std::string>& texts) {
    Add(texts.size());
    for (const std::string& text : texts) Add(text);
  }
  void Add(const std::vector<float>& numbers) {
    Add(absl::string_view(reinterpret_cast<const char*>(numbers.data()),
                          numbers.size() * sizeof(float)));
  }
  void Add(const std::optional<absl::Time>& time) {
    Add(time.has_value() ? 1U : 0U);
    if (time) Add(static_cast<uint64_t>(absl::ToUnixMicros(*time)));
  }

  std::string bytes_;
};

}  // namespace

std::optional<Fingerprint> FingerprintOf(const Event& event) {
  const uint64_t creates = event.create_cited ? 1 : 0;
  if (const auto* paper = std::get_if<PaperEvent>(&event.kind)) {
    return Spelling().Of(paper->tentative_time ? "tentative paper" : "paper",
                         creates, paper->id, paper->time, paper->title,
                         paper->abstract, paper->authors, paper->references,
                         paper->topics, paper->aliases);
  }
  if (const auto* citation = std::get_if<CitationEvent>(&event.kind)) {
    return Spelling().Of("citation", creates, citation->citer, citation->cited,
                         citation->time);
  }
  if (const auto* removal = std::get_if<RemovalEvent>(&event.kind)) {
    return Spelling().Of("removal", removal->id, removal->cited);
  }
  const auto* update = std::get_if<UpdateEvent>(&event.kind);
  if (update == nullptr || update->key.empty()) return std::nullopt;
  return Spelling().Of("update", update->key);
}

}  // namespace citecast
