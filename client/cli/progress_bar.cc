#include "client/cli/progress_bar.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "client/cli/terminal.h"

namespace citecast {
namespace {

constexpr absl::Duration kInterval = absl::Milliseconds(150);
constexpr int kWidth = 25;

}  // namespace

ProgressBar::ProgressBar(std::string label, std::string noun)
    : label_(std::move(label)),
      noun_(std::move(noun)),
      next_draw_(absl::Now() + kInterval) {}

ProgressBar::~ProgressBar() {
  if (drawn_) ShowTransient("");
}

void ProgressBar::Update(uint64_t count, uint64_t done, uint64_t total) {
  const absl::Time now = absl::Now();
  if (now < next_draw_) return;
  next_draw_ = now + kInterval;
  drawn_ = true;

  std::string bar;
  if (total > 0) {
    const uint64_t percent = 100 * std::min(done, total) / total;
    bar = absl::StrFormat("[%-*s] %3d%% ", kWidth,
                          std::string(percent * kWidth / 100, '#'), percent);
  }
  ShowTransient(absl::StrCat(label_, " ", bar, Counted(count, noun_)));
}

}  // namespace citecast
