#include "client/cli/terminal.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace citecast {
namespace {

using Escapes = std::vector<std::pair<std::string, std::string>>;

Escapes MakeEscapes() {
  // C0, delete and C1; line separators and bidirectional overrides; isolates.
  constexpr std::pair<int, int> kRanges[] = {
      {0x00, 0x1f}, {0x7f, 0x9f}, {0x2028, 0x202e}, {0x2066, 0x2069}};
  Escapes escapes;
  for (const auto& [first, last] : kRanges) {
    for (int code = first; code <= last; ++code) {
      auto& [character, escape] = escapes.emplace_back();
      escape = absl::StrFormat("\\u%04x", code);
      absl::CUnescape(escape, &character);
      if (code < 0x80) escape = absl::CHexEscape(character);
    }
  }
  return escapes;
}

absl::Status ClosedPipe() {
  return absl::CancelledError("standard output was closed");
}

}  // namespace

std::string Printable(absl::string_view text) {
  if (std::all_of(text.begin(), text.end(), absl::ascii_isprint)) {
    return std::string(text);
  }
  if (!IsUtf8(text)) return absl::CHexEscape(text);
  static const Escapes kEscapes = MakeEscapes();
  return absl::StrReplaceAll(text, kEscapes);
}

std::string Counted(uint64_t count, absl::string_view noun) {
  return absl::StrCat(count, " ", noun, count == 1 ? "" : "s");
}

absl::Status Print(absl::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() &&
      std::fflush(stdout) == 0) {
    return absl::OkStatus();
  }
  return errno == EPIPE ? ClosedPipe()
                        : absl::ErrnoToStatus(errno, "cannot write the output");
}

bool IsClosedPipe(const absl::Status& status) { return status == ClosedPipe(); }

void Warn(absl::string_view message) {
  ShowTransient("");
  absl::FPrintF(stderr, "citecast: %s\n", Printable(message));
}

void ShowTransient(absl::string_view text) {
  static const bool kIsTerminal = isatty(STDERR_FILENO) != 0;
  if (kIsTerminal) absl::FPrintF(stderr, "\r%s\033[K", text);
}

}  // namespace citecast
