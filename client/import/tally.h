#ifndef CITECAST_CLIENT_IMPORT_TALLY_H_
#define CITECAST_CLIENT_IMPORT_TALLY_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace citecast {

// Why a part of the input did not go in as it stood.
enum class Finding : uint8_t {
  kBadRecord,
  kUnreadableFile,
  kNoUsableReferences,
  kNoId,
  kOutside,
  kRepeated,
  kSelfCitation,
  kUnusedDetails,
  kFallbackDate,
  kNoDate,
  kUndated,  // The papers of an input that has no date at all.
  kNotice,
};
inline constexpr size_t kFindings = static_cast<size_t>(Finding::kNotice) + 1;

// Whether it makes the command fail.
inline bool IsFailure(Finding finding) {
  return finding <= Finding::kNoUsableReferences;
}

// What the input held.
struct Tally {
  struct Example {
    std::string file;
    uint64_t line = 0;  // 0 for the whole file.
    std::string detail;
  };
  struct Cases {
    uint64_t count = 0;
    std::vector<Example> examples;  // The first few.
  };

  Cases& operator[](Finding finding) {
    return cases[static_cast<size_t>(finding)];
  }
  const Cases& operator[](Finding finding) const {
    return cases[static_cast<size_t>(finding)];
  }

  uint64_t papers = 0;
  uint64_t citations = 0;  // Between those papers.
  std::array<Cases, kFindings> cases;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_IMPORT_TALLY_H_
