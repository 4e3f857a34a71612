#include "core/engine/saved_state.h"

#define CEREAL_SERIALIZE_FUNCTION_NAME Serialize
#define CEREAL_SAVE_FUNCTION_NAME Save
#define CEREAL_LOAD_FUNCTION_NAME Load

#include <algorithm>
#include <exception>
#include <string>

#include "absl/strings/str_cat.h"
#include "cereal/archives/binary.hpp"
#include "cereal/types/array.hpp"
#include "cereal/types/deque.hpp"
#include "cereal/types/optional.hpp"
#include "cereal/types/string.hpp"
#include "cereal/types/unordered_map.hpp"  // Serves any map.
#include "cereal/types/utility.hpp"
#include "cereal/types/vector.hpp"

namespace cereal {

using Out = BinaryOutputArchive;
using In = BinaryInputArchive;

void Save(Out& out, const absl::Time& time) {
  const timespec parts = absl::ToTimespec(time);
  out(parts.tv_sec, parts.tv_nsec);
}
void Load(In& in, absl::Time& time) {
  timespec parts{};
  in(parts.tv_sec, parts.tv_nsec);
  time = absl::TimeFromTimespec(parts);
}

void Save(Out& out, const absl::Status& status) {
  out(status.code(), std::string(status.message()));
}
void Load(In& in, absl::Status& status) {
  absl::StatusCode code{};
  std::string message;
  in(code, message);
  status = absl::Status(code, message);
}

template <typename T>
concept Set = std::is_same_v<typename T::key_type, typename T::value_type>;

template <Set T>
void Save(Out& out, const T& set) {
  out(set.size());
  for (const auto& value : set) out(value);
}
template <Set T>
void Load(In& in, T& set) {
  size_t size = 0;
  in(size);
  if constexpr (requires { set.reserve(size); }) set.reserve(size);
  for (typename T::value_type value; size > 0; --size) {
    in(value);
    set.insert(set.end(), value);
  }
}

}  // namespace cereal

namespace citecast {

// Any change below, or to the list of features, needs a new number. Once a
// layout has been released, it also needs code that reads it.
constexpr uint32_t kLayout = 2;

template <typename T>
void Save(cereal::Out& out, const SmallArray<T>& values) {
  out(static_cast<uint32_t>(values.size()));
  out.saveBinary(values.data(), values.size() * sizeof(T));
}
template <typename T>
void Load(cereal::In& in, SmallArray<T>& values) {
  uint32_t size = 0;
  in(size);
  values.Resize(size);
  in.loadBinary(values.data(), size * sizeof(T));
}

void Save(cereal::Out& out, const NamedReferences& references) {
  // In order, so that loading only ever appends to a list of citers.
  std::vector<PaperIndex> citers = references.Citers();
  std::sort(citers.begin(), citers.end());
  out(citers);
  for (const PaperIndex citer : citers) out(references.From(citer));
}
void Load(cereal::In& in, NamedReferences& references) {
  std::vector<PaperIndex> citers;
  in(citers);
  std::vector<std::string> ids;
  for (const PaperIndex citer : citers) {
    in(ids);
    for (const std::string& id : ids) references.Add(citer, id);
  }
}

// Each paper's own topics are stored within its record.
template <typename Archive>
void Serialize(Archive& archive, Library& x) {
  constexpr bool kLoading = Archive::is_loading::value;
  uint64_t size = x.papers.size();
  archive(size);
  if (kLoading) x.papers.resize(size);
  SmallArray<TopicShare> topics;
  for (PaperIndex paper = 0; paper < size; ++paper) {
    PaperRecord& record = x.papers[paper];
    std::vector<std::string> aliases = record.aliases();
    if (!kLoading) topics = SmallArray<TopicShare>(x.own_topics.Of(paper));
    archive(record.id, aliases, record.heading, record.abstract_event,
            record.abstract_hash, topics, record.topic_source,
            record.date_source, record.presence);
    if (!kLoading) continue;
    for (const std::string& alias : aliases) record.AddAlias(alias);
    x.own_topics.Set(paper, topics);
  }
  archive(x.present_papers, x.ids, x.topics, x.topics_given, x.topics_learned,
          x.graph, x.timeline, x.waiting, x.suspended, x.removed);
}

// Lists the fields of a struct, in the order in which they are stored.
#define CITECAST_FIELDS(Type, ...)                         \
  template <typename Archive>                              \
  void Serialize(Archive& archive, Type& x) { /* NOLINT */ \
    archive(__VA_ARGS__);                                  \
  }

CITECAST_FIELDS(ModelSettings, x.model, x.mode, x.q, x.window, x.lambda,
                x.rounds, x.move, x.topics, x.refresh, x.sample, x.postings,
                x.without)
CITECAST_FIELDS(ReferenceCounts, x.added, x.waiting, x.self_citations,
                x.repeated, x.removed, x.late)
CITECAST_FIELDS(TopicShare, x.topic, x.share)
CITECAST_FIELDS(Authors, x.keys, x.by_paper, x.papers)
CITECAST_FIELDS(Corpus, x.vocabulary, x.papers, x.written, x.authors, x.indexed,
                x.index, x.inverse_norms)
CITECAST_FIELDS(TopicModel, x.topics, x.terms, x.rows, x.chances)
CITECAST_FIELDS(RefreshSchedule, x.count, x.texts, x.time, x.backfilled)
CITECAST_FIELDS(PaperFeatures::Measured, x.paper, x.column, x.value)
CITECAST_FIELDS(PaperFeatures, x.extended, x.links, x.profiles, x.measured,
                x.topics, x.offsets)
CITECAST_FIELDS(Observation, x.citer, x.size, x.excluded, x.cited, x.today)
CITECAST_FIELDS(PastValue, x.observation, x.column, x.row, x.value)
CITECAST_FIELDS(HistoryIndex, x.entries, x.latest, x.flow)
CITECAST_FIELDS(Head, x.beta, x.standard_errors, x.citations, x.information)
CITECAST_FIELDS(Model, x.kind, x.version, x.heads, x.draft_head)
CITECAST_FIELDS(UpdateProgress, x.fitted_citations, x.value_before,
                x.value_after, x.rounds, x.papers_moved, x.converged,
                x.held_out, x.baseline)
CITECAST_FIELDS(UpdateReport, x.number, x.sequence, x.library_time,
                x.observations, x.citations, x.progress, x.seconds, x.status)
CITECAST_FIELDS(EngineState, x.settings, x.sequence, x.events, x.lost, x.seen,
                x.rejections, x.library, x.references, x.text, x.topic_model,
                x.refreshes, x.features, x.pending, x.model, x.history,
                x.updates)

absl::Status SaveState(const EngineState& state, std::ostream& out) {
  try {
    cereal::Out archive(out);
    archive(kLayout, state);
    return absl::OkStatus();
  } catch (const cereal::Exception& error) {
    return absl::DataLossError(error.what());
  }
}

absl::StatusOr<EngineState> LoadState(std::istream& in) {
  try {
    cereal::In archive(in);
    uint32_t layout = 0;
    archive(layout);
    if (layout > kLayout) {
      return absl::UnimplementedError(absl::StrCat(
          "its layout is ", layout, ", and this build reads up to ", kLayout));
    }
    if (layout < kLayout) {
      return absl::DataLossError(
          absl::StrCat("its layout, ", layout, ", is no longer read"));
    }
    EngineState state;
    archive(state);
    state.text.authors.ListInitials();
    return state;
  } catch (const std::exception& error) {
    return absl::DataLossError(error.what());
  }
}

}  // namespace citecast
