#include "core/evaluation/phases.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "absl/types/span.h"

namespace citecast {

Phases::Step Phases::Next(const Event& event) {
  if (done_) return {};
  const std::string* citer = NewCiter(event);
  if (citer != nullptr) {
    if (citers_ >= build_ && citers_ - build_ == train_) return {Finish()};
    ++citers_;
    last_citer_ = *citer;
  }
  return {.learning = build_ > 0 && citers_ <= build_ ? Learning::kHistory
                                                      : Learning::kHold};
}

std::optional<UpdateEvent> Phases::Finish() {
  has_cited_.clear();
  if (std::exchange(done_, true) || citers_ <= build_) return std::nullopt;
  // With a key, importing the same file again forces no second update.
  return UpdateEvent{absl::StrCat("trained up to ", last_citer_)};
}

const std::string* Phases::NewCiter(const Event& event) {
  const std::string* id = nullptr;
  absl::Span<const std::string> references;
  if (const auto* paper = std::get_if<PaperEvent>(&event.kind)) {
    id = &paper->id;
    references = paper->references;
    for (const std::string& alias : paper->aliases) has_cited_[alias];
  } else if (const auto* citation = std::get_if<CitationEvent>(&event.kind)) {
    id = &citation->citer;
    references = {&citation->cited, 1};
  } else {
    return nullptr;
  }
  const bool cites = std::any_of(
      references.begin(), references.end(), [&](const std::string& cited) {
        return cited != *id && has_cited_.contains(cited);
      });
  if (event.create_cited) {
    for (const std::string& cited : references) has_cited_[cited];
  }
  bool& has_cited = has_cited_[*id];
  return cites && !std::exchange(has_cited, true) ? id : nullptr;
}

}  // namespace citecast
