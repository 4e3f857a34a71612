#include "client/cli/input.h"

#include <unistd.h>

#include <cstdint>
#include <vector>

#include "client/cli/progress_bar.h"
#include "client/cli/summary.h"
#include "client/cli/terminal.h"
#include "client/formats/files.h"
#include "client/formats/read.h"
#include "core/base/status_macros.h"

namespace citecast {
namespace {

// A file that is wrong throughout must not bury the summary.
constexpr uint64_t kMaxWarnings = 1000;

// Tells how much of a file has been read.
class WatchedText : public TextSource {
 public:
  WatchedText(FileText& text, absl::FunctionRef<void(uint64_t)> progress)
      : text_(text), progress_(progress) {}

  absl::StatusOr<absl::string_view> Read() override {
    progress_(text_.bytes_read());
    return text_.Read();
  }

 private:
  FileText& text_;
  absl::FunctionRef<void(uint64_t)> progress_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Catalog>> ReadInput(
    const InputOptions& options) {
  ASSIGN_OR_RETURN(const std::vector<InputFile> files,
                   ListFiles(options.files));
  const auto warn = [warnings = uint64_t{0}](
                        Finding finding,
                        const Tally::Example& example) mutable {
    if (finding != Finding::kBadRecord || ++warnings <= kMaxWarnings) {
      Warn(ExampleText(example));
    } else if (warnings == kMaxWarnings + 1) {
      Warn("further bad records are only counted");
    }
  };
  ASSIGN_OR_RETURN(std::unique_ptr<Catalog> catalog, Catalog::Create(warn));
  const auto give_up = [&](const absl::Status& status) {
    if (status.ok() || !catalog->status().ok()) return;
    catalog->Count(Finding::kUnreadableFile, catalog->OriginOf(0),
                   status.message());
  };

  uint64_t total = 0;
  for (const InputFile& file : files) total += file.bytes;
  uint64_t earlier = 0;
  ProgressBar bar("Reading", "megabyte");
  const auto progress = [&](uint64_t bytes) {
    bar.Update((earlier + bytes) / 1'000'000, std::min(earlier + bytes, total),
               total);
  };
  for (const InputFile& file : files) {
    if (file.path == "-" && isatty(STDIN_FILENO) != 0) {
      Warn("reading standard input; end it with Ctrl-D");
    }
    catalog->StartSource(file.path == "-" ? "standard input" : file.path);
    give_up(ForEachText(file, options.read.encoding, [&](FileText& text) {
      catalog->StartSource(text.name());
      WatchedText watched(text, progress);
      give_up(ReadRecords(watched, options.read, *catalog));
      return catalog->status();
    }));
    RETURN_IF_ERROR(catalog->status());
    earlier += file.bytes;
  }
  return catalog;
}

}  // namespace citecast
