#include "core/ranking/row_filter.h"

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/events/validate.h"
#include "core/learning/scene.h"

namespace citecast {
namespace {

bool IsLargest(const TopicTable& topics, PaperIndex paper, uint32_t topic) {
  const float share = topics.at(paper, topic);
  if (share == 0) return false;
  for (size_t k = 0; k < topics.width(); ++k) {
    if (topics.at(paper, k) > share) return false;
  }
  return true;
}

}  // namespace

absl::Status RowFilter::Check(const Library& library) const {
  // An empty library has not met its topics yet.
  if (topic && *topic >= library.topics &&
      (library.topics > 0 || !library.papers.empty())) {
    return absl::InvalidArgumentError(
        absl::StrCat("topic: got ", *topic, ", but the library has ",
                     library.topics, " topics, numbered from 0"));
  }
  if (since) RETURN_IF_ERROR(ValidateTime("since", *since));
  if (before) RETURN_IF_ERROR(ValidateTime("before", *before));
  return absl::OkStatus();
}

bool RowFilter::Passes(const Scene& scene, PaperIndex paper) const {
  const Timeline& timeline = scene.library.timeline;
  if (since && timeline.date(paper) < *since) return false;
  if (before && timeline.date(paper) >= *before) return false;
  return !topic || IsLargest(scene.features.topics, paper, *topic);
}

}  // namespace citecast
