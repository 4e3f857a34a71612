#include <string>
#include <vector>

#include "client/formats/bibtex/reader.h"
#include "client/formats/bibtex/writer.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace citecast {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

std::vector<std::string> IdsIn(const std::string& fields) {
  return ReadBibtex("@Article{key,\r\n" + fields + "}").at(0).ids;
}

TEST(ReadBibtex, FindsADoiWhereverExportersPutIt) {
  for (const char* fields : {
           R"bib(DOI = "10.1000/A_b(1)",)bib",
           R"bib(doi = {10.1000/a\_b(1)})bib",
           R"bib(doi = {10.1000/a{\_}b(1)})bib",
           R"bib(doi = "10.1000/" # {a_b(1)})bib",
           R"bib(url = {https://doi.org/10.1000/a_b%281%29})bib",
           R"bib(url = {https://example.org/article/10.1000/a_b(1)?via=x})bib",
           R"bib(note = {In press (doi: 10.1000/a_b(1)).})bib",
           R"bib(note = {\href{https://doi.org/10.1000/a_b(1)}{here}})bib",
           R"bib(note = {Erratum: 10.1000/c}, doi = {10.1000/a_b(1)})bib",
       }) {
    EXPECT_THAT(IdsIn(fields), ElementsAre("10.1000/a_b(1)")) << fields;
  }
}

TEST(ReadBibtex, FindsAnArxivIdWhereverExportersPutIt) {
  for (const char* fields : {
           R"(eprint = "2101.00001", archivePrefix = "arXiv")",
           R"(eprint = 2101.00001)",
           R"(journal = {arXiv preprint arXiv:2101.00001v2})",
           R"(journal = {CoRR}, volume = {abs/2101.00001})",
           R"(note = {arXiv:2101.00001 [cs.CL]})",
           R"(howpublished = {\url{https://arxiv.org/abs/2101.00001}})",
           R"(doi = {10.48550/arXiv.2101.00001})",
       }) {
    EXPECT_THAT(IdsIn(fields), ElementsAre("2101.00001")) << fields;
  }
  EXPECT_THAT(IdsIn("eprint = {9711200}, primaryClass = {hep-th}"),
              ElementsAre("hep-th/9711200"));
}

TEST(ReadBibtex, TakesNoOtherNumberForAnId) {
  EXPECT_THAT(IdsIn("note = {Report 2101.00001}"), IsEmpty());
  EXPECT_THAT(IdsIn("eprint = {2101.00001}, eprinttype = {hdl}"), IsEmpty());
  EXPECT_THAT(IdsIn("abstract = {We refute doi = {10.1000/a}}"), IsEmpty());
}

TEST(ReadBibtex, PassesOverWhatIsNoEntry) {
  EXPECT_THAT(ReadBibtex(R"bib(Kept by someone@example.org
@string{jhep = "JHEP"} @comment{jabref-meta: {x}}
% @article{old, doi = {10.1000/old}}
@book(a, title = "A {"}) 5% b", journal = jhep, % doi = {10.1000/old},
  doi = {10.1000/a}) @misc{b})bib"),
              ElementsAre(FieldsAre(4, "a", ElementsAre("10.1000/a"), false),
                          FieldsAre(5, "b", IsEmpty(), false)));
}

TEST(ReadBibtex, ABrokenEntryCostsOnlyItself) {
  EXPECT_THAT(ReadBibtex("@misc{a, doi = {10.1000/a}, title = {{{Open,\n"
                         "  @misc{b, doi = {10.1000/b}}"),
              ElementsAre(FieldsAre(1, "a", ElementsAre("10.1000/a"), true),
                          FieldsAre(2, "b", ElementsAre("10.1000/b"), false)));
}

TEST(BibtexWriter, WritesTextAsTextAndIdsAsFields) {
  PaperEvent paper;
  paper.id = "arXiv:hep-th/9711200";
  paper.aliases = {"doi:10.1000/A_b"};
  paper.time = absl::UnixEpoch();
  paper.title = "A large }\n\\x 5% $_&#";
  paper.authors = {"Lee, Ann", "Food and Drug Group"};
  BibtexWriter writer;
  EXPECT_EQ(writer.Entry(paper), R"(@misc{lee1970large,
  title = {{A large \textbraceright{} \textbackslash{}x 5\% \$\_\&\#}},
  author = {Lee, Ann and {Food and Drug Group}},
  year = {1970},
  doi = {10.1000/a_b},
  eprint = {hep-th/9711200},
  archiveprefix = {arXiv}
}

)");
  EXPECT_THAT(writer.Entry(paper), StartsWith("@misc{lee1970large-2,"));
}

TEST(BibtexWriter, EscapesAnIdThatIsUnsafeVerbatim) {
  PaperEvent paper;
  paper.id = "10.1000/a}\\b";
  EXPECT_THAT(
      BibtexWriter().Entry(paper),
      HasSubstr(R"(note = {10.1000/a\textbraceright{}\textbackslash{}b})"));
}

}  // namespace
}  // namespace citecast
