// The product's side of topics.py. A file of texts has the term numbers of one
// text on each line.

#include <cstdlib>
#include <exception>
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "client/formats/files.h"
#include "client/formats/read.h"
#include "client/import/catalog.h"
#include "core/base/status_macros.h"
#include "core/base/threads.h"
#include "core/engine/engine.h"
#include "core/evaluation/chronicle.h"
#include "core/ranking/scorecard.h"
#include "core/topics/lda.h"

namespace citecast {
namespace {

constexpr uint64_t kCitationsScored = 5000;

absl::StatusOr<std::vector<PaperEvent>> ReadPapers(const std::string& path) {
  ASSIGN_OR_RETURN(const std::unique_ptr<Catalog> catalog, Catalog::Create());
  RETURN_IF_ERROR(ForEachText({path}, "", [&](FileText& text) {
    return ReadRecords(text, {}, *catalog);
  }));
  std::vector<Event> events;
  RETURN_IF_ERROR(catalog->ForEach([&](JoinedPaper& joined) {
    events.push_back({std::move(joined.paper)});
    return absl::OkStatus();
  }));
  return Chronicle(std::move(events)).papers;
}

std::vector<std::vector<Term>> ReadTexts(const std::string& path) {
  std::vector<std::vector<Term>> texts;
  std::ifstream in(path);
  for (std::string line; std::getline(in, line);) {
    std::istringstream terms(line);
    texts.emplace_back(std::istream_iterator<Term>(terms),
                       std::istream_iterator<Term>());
  }
  return texts;
}

double SecondsSince(absl::Time start) {
  return absl::ToDoubleSeconds(absl::Now() - start);
}

absl::Status PrintTerms(const std::string& library) {
  ASSIGN_OR_RETURN(const std::vector<PaperEvent> papers, ReadPapers(library));
  Vocabulary vocabulary;
  for (const PaperEvent& paper : papers) {
    std::cout << absl::StrJoin(
                     vocabulary.Add(paper.title, paper.abstract).terms, " ")
              << "\n";
  }
  return absl::OkStatus();
}

// Fits folder/train and folds in folder/test, and prints the seconds of each.
// folder/chances gets the floats, by term and then topic.
absl::Status Fit(const std::string& folder, size_t passes, int threads) {
  const ComputeThreads limit(threads);
  const auto train = ReadTexts(folder + "/train");
  const auto test = ReadTexts(folder + "/test");
  std::vector<TrainingText> texts;
  texts.reserve(train.size());
  for (const std::vector<Term>& terms : train) texts.push_back({terms});

  absl::Time start = absl::Now();
  const TopicModel model =
      FitTopics(texts, {}, {.readings = passes * texts.size()});
  std::cout << SecondsSince(start) << " ";
  start = absl::Now();
  size_t placed = 0;
  for (const std::vector<Term>& terms : test)
    placed += model.FoldIn(terms).empty() ? 0 : 1;
  std::cout << SecondsSince(start) << "\n";
  if (placed != test.size() || model.rows.size() != model.terms.size()) {
    return absl::InvalidArgumentError("the model left out a text or a term");
  }

  std::ofstream out(folder + "/chances", std::ios::binary);
  for (const uint32_t row : model.rows) {
    out.write(
        reinterpret_cast<const char*>(&model.chances[row * model.width()]),
        static_cast<std::streamsize>(model.topics * sizeof(float)));
  }
  return out.flush() ? absl::OkStatus()
                     : absl::DataLossError("cannot write the chances");
}

// Backfills, refreshes, and learns for the twelve months before `year`. From
// that state, prints the draft head's log-likelihood of the next citations,
// without another refresh and then with one.
absl::Status CompareRefresh(const std::string& library, int year) {
  ASSIGN_OR_RETURN(const std::vector<PaperEvent> papers, ReadPapers(library));
  auto paper = papers.begin();
  const auto apply_before = [&](Engine& engine, int end_year,
                                Learning learning) {
    const absl::Time end =
        absl::FromCivil(absl::CivilYear(end_year), absl::UTCTimeZone());
    for (; paper != papers.end() && paper->time < end; ++paper) {
      engine.Apply({Event{*paper, learning}});
    }
  };
  Engine past({.model = ModelKind::kPaper});
  apply_before(past, year - 1, Learning::kHistory);
  past.Apply({Event{SettingsEvent{
                  {.model = ModelKind::kPaper, .refresh = Refresh::kManual}}},
              Event{RefreshEvent{}}});
  apply_before(past, year, Learning::kLearn);
  std::stringstream snapshot;
  RETURN_IF_ERROR(past.Save(snapshot).status());
  std::cout << past.GetStatus().papers;

  for (const bool refresh : {false, true}) {
    Scorecard scorecard;
    Engine engine({}, {.on_citing = [&](const Citing& citing) {
                    scorecard.Add(citing);
                  }});
    RETURN_IF_ERROR(engine.Load(snapshot.seekg(0)));
    if (refresh) engine.Apply({Event{RefreshEvent{}}});
    for (auto next = paper;
         scorecard.draft.accuracy.citations() < kCitationsScored; ++next) {
      if (next == papers.end())
        return absl::OutOfRangeError("too few citations follow");
      engine.Apply({Event{*next}});
    }
    std::cout << " " << scorecard.draft.accuracy.log_likelihood();
  }
  std::cout << "\n";
  return absl::OkStatus();
}

absl::Status Run(const std::vector<std::string>& words) {
  if (words.size() == 2 && words[0] == "terms") return PrintTerms(words[1]);
  if (words.size() == 4 && words[0] == "fit") {
    return Fit(words[1], std::stoul(words[2]), std::stoi(words[3]));
  }
  if (words.size() == 3 && words[0] == "refresh") {
    return CompareRefresh(words[1], std::stoi(words[2]));
  }
  return absl::InvalidArgumentError(
      "usage: topics_benchmark terms LIBRARY | fit FOLDER PASSES THREADS | "
      "refresh LIBRARY YEAR");
}

}  // namespace
}  // namespace citecast

int main(int argc, char** argv) {
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  try {
    const absl::Status status = citecast::Run({argv + 1, argv + argc});
    if (status.ok()) return EXIT_SUCCESS;
    std::cerr << status.message() << "\n";
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
  }
  return EXIT_FAILURE;
}
