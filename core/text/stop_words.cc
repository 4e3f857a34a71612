#include "core/text/stop_words.h"

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_split.h"

namespace citecast {
namespace {

constexpr const char* kStopWords =
    "about above across after again against al all almost along already also "
    "although always am among an and another any are around as at be because "
    "become becomes been before being below between both but by can cannot "
    "could did do does doing done due during each eg either else et etc even "
    "ever every few for from further furthermore had has have having he hence "
    "her here hers herself him himself his how however ie if in indeed into is "
    "it it's its itself just least less let many may me might more moreover "
    "most much must my namely neither nevertheless no nor not now of off often "
    "on once only onto or other others otherwise our ours ourselves out over "
    "own per rather same several shall she should since so some still such "
    "than that the their theirs them themselves then there thereby therefore "
    "these they this those though through throughout thus to together too "
    "toward towards under until up upon us very via was we well were what "
    "whatever when whenever where whereas whereby whether which while who "
    "whom whose why will with within without would yet you your "
    // TeX.
    "bar bbb begin bf cal cdot cdots cite dots em emph end frac hat hbox ldots "
    "left mathbb mathbf mathcal mathfrak mathit mathrm mathsf mbox overline "
    "quad right rm sf sqrt text textbf textit textrm tilde tt vec";

}  // namespace

bool IsStopWord(absl::string_view word) {
  static const auto* const kWords = new absl::flat_hash_set<absl::string_view>(
      absl::StrSplit(kStopWords, ' '));
  return kWords->contains(word);
}

}  // namespace citecast
