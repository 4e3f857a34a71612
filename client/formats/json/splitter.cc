#include "client/formats/json/splitter.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/formats/json/text_window.h"
#include "client/formats/line_reader.h"
#include "core/base/status_macros.h"

namespace citecast {
namespace {

constexpr int kEnd = TextWindow::kEnd;
// A longer line is more likely a list or a page than a record.
constexpr size_t kLikelyLineBytes = size_t{1} << 20;

constexpr std::array<absl::string_view, 9> kIdKeys = {
    "id",    "citer",  "doi",       "paperId", "corpusid", "citingcorpusid",
    "cited", "citing", "citedPaper"};

// An object with one of these is a record, whatever lists it holds.
bool IsIdKey(absl::string_view key) {
  return std::any_of(kIdKeys.begin(), kIdKeys.end(), [key](auto id_key) {
    return key.size() == id_key.size() && absl::EqualsIgnoreCase(key, id_key);
  });
}

bool HasIdKey(Json object) {
  for (const auto [key, value] : object.members()) {
    if (IsIdKey({key.data(), key.size()})) return true;
  }
  return false;
}

bool IsSpace(int byte) { return byte == ' ' || byte == '\t'; }
bool EndsLine(int byte) { return byte == '\n' || byte == '\r' || byte == kEnd; }

std::string TooDeep() {
  return absl::StrCat("the JSON nests deeper than the limit of ",
                      kMaxJsonDepth);
}

// How far an object goes, judged by its quotes and brackets alone.
struct Extent {
  size_t bytes = 0;
  // If not 0, it is a page: `bytes` reach its list, this many objects deep.
  size_t list_depth = 0;
  std::string fault;  // Why it has no end, if so.
};

class Splitter {
 public:
  using Reader = absl::FunctionRef<absl::Status(Json, uint64_t)>;

  Splitter(TextSource& text, RecordSink& sink, Reader read)
      : text_(text), sink_(sink), read_(read) {}

  absl::Status Run() {
    if (parser_.allocate(0, kMaxJsonDepth + 1) != simdjson::SUCCESS) {
      return absl::ResourceExhaustedError("out of memory");
    }
    for (SkipSpace(); text_.At(0) != kEnd; SkipSpace()) {
      RETURN_IF_ERROR(ReadNext());
    }
    if (!lists_.empty()) {
      text_.Fail(absl::DataLossError(
          absl::StrCat("the file is truncated: the list that starts on line ",
                       lists_.back().line, " does not end")));
    }
    if (text_.status().ok()) return absl::OkStatus();
    return {text_.status().code(), absl::StrCat("line ", text_.line(), ": ",
                                                text_.status().message())};
  }

 private:
  struct List {
    uint64_t line = 0;
    size_t page_depth = 0;  // How many objects end after it.
  };

  absl::Status ReadNext() {
    const bool starts_line = std::exchange(after_lf_, false);
    const int next = text_.At(0);
    if (next == '{') {
      if (starts_line) {
        if (const Json record = TakeWholeLine(); record.exists()) {
          return read_(record, text_.line());
        }
      }
      return ReadObject();
    }
    if (next == ',') {
      text_.Skip(1);
    } else if (next == '[') {
      OpenList({.line = text_.line()});
    } else if (lists_.empty()) {
      Abandon("each line or record must be one JSON object in {braces}");
    } else if (next == ']') {
      CloseList();
    } else {
      SkipScalar();
    }
    return absl::OkStatus();
  }

  // Nearly all records fill a line, and so need no scan for their end.
  Json TakeWholeLine() {
    const absl::string_view line = absl::StripSuffix(
        absl::StripTrailingAsciiWhitespace(text_.UpToLf(kLikelyLineBytes)),
        ",");
    simdjson::dom::element value;
    if (!absl::EndsWith(line, "}") || Parse(line, value) != simdjson::SUCCESS ||
        !HasIdKey(Json(value))) {
      return {};
    }
    text_.SkipWithinLine(line.size());
    return Json(value);
  }

  absl::Status ReadObject() {
    const uint64_t line = text_.line();
    const Extent extent = Scan(0);
    if (!extent.fault.empty()) {
      Abandon(extent.fault);
      return absl::OkStatus();
    }
    if (extent.list_depth > 0) {
      text_.Skip(extent.bytes);
      OpenList({.line = text_.line(), .page_depth = extent.list_depth});
      return absl::OkStatus();
    }
    simdjson::dom::element value;
    const simdjson::error_code error =
        Parse(text_.View(0, extent.bytes), value);
    text_.Skip(extent.bytes);
    if (error == simdjson::SUCCESS) return read_(Json(value), line);
    sink_.Note(Remark::kBadRecord, line,
               error == simdjson::UTF8_ERROR
                   ? "the record is not UTF-8: save the file as UTF-8, or name "
                     "its encoding with --encoding"
                   : absl::StrCat("the record is not valid JSON. ",
                                  simdjson::error_message(error)));
    return absl::OkStatus();
  }

  simdjson::error_code Parse(absl::string_view text,
                             simdjson::dom::element& value) {
    static_assert(TextWindow::kPaddingBytes >= simdjson::SIMDJSON_PADDING);
    return parser_.parse(text.data(), text.size(), /*realloc_if_needed=*/false)
        .get(value);
  }

  // Looks ahead to the end of an object, from `depth` brackets inside it.
  Extent Scan(size_t depth) {
    bool may_be_page = depth == 0;
    bool in_envelope = false;
    size_t key_start = 0;
    size_t key_bytes = 0;
    int previous = ':';
    for (size_t at = 0;; ++at) {
      if (at >= kMaxLineBytes) {
        return {.fault = absl::StrCat("the record is over the limit of ",
                                      kMaxLineBytes, " bytes")};
      }
      const int byte = text_.At(at);
      if (byte == '"') {
        key_start = at + 1;
        at = EndOfString(key_start);
        key_bytes = at - key_start;
        if (at < kMaxLineBytes && text_.At(at) != '"') break;
      } else if (byte == ':' && depth == 1 && may_be_page) {
        const absl::string_view key = text_.View(key_start, key_bytes);
        may_be_page = !IsIdKey(key);
        in_envelope = key == "message" || key == "hits";
      } else if (byte == '{' || byte == '[') {
        // No value belongs here, so this is the next record.
        if (previous != ':' && previous != ',' && previous != '[') break;
        if (byte == '[' && may_be_page &&
            (depth == 1 || (depth == 2 && in_envelope)) &&
            IsListKey(text_.View(key_start, key_bytes))) {
          return {.bytes = at, .list_depth = depth};
        }
        if (++depth > kMaxJsonDepth) return {.fault = TooDeep()};
      } else if (byte == '}' || byte == ']') {
        if (--depth == 0) return {.bytes = at + 1};
      } else if (byte == kEnd) {
        break;
      }
      if (byte > ' ') previous = byte;
    }
    return {.fault =
                "the record is not valid JSON: it is cut short, or lacks "
                "a quote, a comma or a bracket"};
  }

  // Where OpenAlex, Semantic Scholar, Crossref and INSPIRE put their records.
  static bool IsListKey(absl::string_view key) {
    return key == "results" || key == "data" || key == "items" || key == "hits";
  }

  // The closing quote, or else where the line or the limit is reached.
  size_t EndOfString(size_t at) {
    bool escaped = false;
    for (; at < kMaxLineBytes; ++at) {
      const int byte = text_.At(at);
      if (EndsLine(byte) || (byte == '"' && !escaped)) break;
      escaped = byte == '\\' && !escaped;
    }
    return at;
  }

  void OpenList(List list) {
    if (lists_.size() == kMaxJsonDepth) return Abandon(TooDeep());
    lists_.push_back(list);
    text_.Skip(1);
  }

  void CloseList() {
    const size_t page_depth = lists_.back().page_depth;
    lists_.pop_back();
    text_.Skip(1);
    if (page_depth == 0) return;
    const Extent rest = Scan(page_depth);
    if (rest.fault.empty()) return text_.Skip(rest.bytes);
    Abandon("the page does not end properly after its list");
  }

  // A batch answer has null for each id that it does not know.
  void SkipScalar() {
    size_t end = text_.At(0) == '"' ? EndOfString(1) : 1;
    while (end < kMaxLineBytes && !EndsLine(text_.At(end)) &&
           text_.At(end) != ',' && text_.At(end) != ']') {
      ++end;
    }
    constexpr absl::string_view kFault =
        "each record in a list must be a JSON object in {braces}";
    if (end >= kMaxLineBytes) return Abandon(kFault);
    if (absl::StripTrailingAsciiWhitespace(text_.View(0, end)) != "null") {
      Reject(kFault);
    }
    text_.Skip(end);
  }

  void Reject(absl::string_view fault) {
    // Text that could not be read is reported once, at the end.
    if (text_.status().ok()) {
      sink_.Note(Remark::kBadRecord, text_.line(), fault);
    }
  }

  // Gives up on what has no clear end, and goes by the layout instead: to the
  // next line, or past the block that this line opens.
  void Abandon(absl::string_view fault) {
    const uint64_t line = text_.line();
    const size_t indent = indent_;
    size_t after = 1;
    while (after < kLikelyLineBytes && IsSpace(text_.At(after))) ++after;
    const bool opens_block = text_.At(0) == '{' && EndsLine(text_.At(after));
    const size_t lists = lists_.size();
    while (!opens_block && !lists_.empty() && lists_.back().line == line) {
      lists_.pop_back();
    }
    Reject(lists == lists_.size()
               ? std::string(fault)
               : absl::StrCat(fault, "; the rest of the line is left out"));
    do {
      SkipLine();
      SkipSpace();
    } while (opens_block && indent_ > indent && text_.At(0) != kEnd);
    if (opens_block && text_.At(0) == '}') text_.Skip(1);
  }

  void SkipLine() {
    for (size_t skipped = 0; !EndsLine(text_.At(0)); ++skipped) {
      if (skipped > kMaxSkippedBytes) {
        return text_.Fail(absl::InvalidArgumentError(absl::StrCat(
            "the line is far over the limit of ", kMaxLineBytes, " bytes")));
      }
      text_.SkipWithinLine(1);
    }
  }

  void SkipSpace() {
    bool in_indent = false;
    while (true) {
      const int byte = text_.At(0);
      if (byte == '\n' || byte == '\r') {
        after_lf_ = byte == '\n';
        in_indent = true;
        indent_ = 0;
        text_.Skip(1);
      } else if (IsSpace(byte)) {
        if (in_indent) ++indent_;
        text_.SkipWithinLine(1);
      } else if (byte == 0xEF && text_.At(1) == 0xBB && text_.At(2) == 0xBF) {
        text_.SkipWithinLine(3);  // The byte order mark of a file joined on.
      } else {
        return;
      }
    }
  }

  TextWindow text_;
  RecordSink& sink_;
  Reader read_;
  simdjson::dom::parser parser_;
  std::vector<List> lists_;  // Those that are open.
  bool after_lf_ = true;
  size_t indent_ = 0;  // Of the current line.
};

}  // namespace

absl::Status SplitJson(
    TextSource& text, RecordSink& sink,
    absl::FunctionRef<absl::Status(Json record, uint64_t line)> read) {
  return Splitter(text, sink, read).Run();
}

}  // namespace citecast
