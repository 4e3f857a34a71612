#include <string>

#include "client/formats/json/plain_text.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/client/formats/json/transcript.h"

namespace citecast {
namespace {

using ::testing::ElementsAre;
using ::testing::StartsWith;

TEST(JsonSourcesTest, OpenAlex) {
  EXPECT_THAT(
      Transcript(
          R"({"id":"https://openalex.org/W2000000001","doi":"https://doi.org/10.1234/Moss","title":"<i>Moss</i>",)"
          R"("publication_date":"2010-05-06","ids":{"pmid":"https://pubmed.ncbi.nlm.nih.gov/12"},)"
          R"("authorships":[{"author":{"display_name":"M. Fern"}}],"related_works":["W2000000003"],)"
          R"("abstract_inverted_index":{"&amp;":[1],"moss":[0,2]},)"
          R"("referenced_works":["https://openalex.org/W2000000002"]})"),
      ElementsAre(
          R"(1 paper {"id":"10.1234/moss","time":"2010-05-06T00:00:00Z","title":"Moss","abstract":"moss & moss",)"
          R"("authors":["M. Fern"],"references":["W2000000002"],"aliases":["W2000000001","pmid:12"]})"));
}

TEST(JsonSourcesTest, SemanticScholarApi) {
  EXPECT_THAT(
      Transcript(
          R"([null,{"paperId":"ab","corpusId":5,"externalIds":{"ArXiv":"2101.00001","CorpusId":5},)"
          R"("year":2021,"publicationDate":null,"references":[{"paperId":null},{"paperId":"cd"}]}])"),
      ElementsAre(
          StartsWith("1 no id"),
          R"(1 paper {"id":"2101.00001","time":"2021-01-01T00:00:00Z","references":["s2:cd"],)"
          R"("aliases":["s2:ab","corpusid:5"]})"));
}

TEST(JsonSourcesTest, SemanticScholarBulk) {
  EXPECT_THAT(
      Transcript(
          R"({"corpusid":5,"title":"Moss","url":"https://www.semanticscholar.org/paper/ab"}
{"corpusid":5,"abstract":"Green."}
{"citingcorpusid":"5","citedcorpusid":6}
{"citingcorpusid":5,"citedcorpusid":null})"),
      ElementsAre(
          R"(1 paper {"id":"s2:ab","title":"Moss","references":[],"aliases":["corpusid:5"]})",
          R"(2 details {"id":"corpusid:5","abstract":"Green.","references":[]})",
          R"(3 citations {"id":"corpusid:5","references":["corpusid:6"]})",
          StartsWith("4 no id")));
}

TEST(JsonSourcesTest, Crossref) {
  EXPECT_THAT(
      Transcript(
          R"({"status":"ok","message-type":"work","message":{"DOI":"10.1234/moss","title":["Moss"],)"
          R"("issued":{"date-parts":[[null]]},"created":{"date-parts":[[2010,5]]},)"
          R"("author":[{"given":"M.","family":"Fern"},{"name":"Bog Group"}],)"
          R"("reference":[{"key":"1"},{"DOI":"10.1234/PEAT"}]}})"),
      ElementsAre(
          StartsWith("1 no id"), StartsWith("1 fallback"),
          R"(1 paper {"id":"10.1234/moss","time":"2010-05-01T00:00:00Z","title":"Moss",)"
          R"("authors":["M. Fern","Bog Group"],"references":["10.1234/peat"]})"));
}

TEST(JsonSourcesTest, Inspire) {
  EXPECT_THAT(
      Transcript(
          R"({"id":"7","metadata":{"control_number":7,"titles":[{"title":"Spin $J < 2$"}],)"
          R"("dois":[{"material":"erratum","value":"10.1234/oops"},{"value":"10.1234/spin"}],)"
          R"("deleted_records":[{"$ref":"api/literature/3"}],"publication_info":[{},{"year":1999}],)"
          R"("authors":[{"full_name":"Fern, M."},{"full_name":"Oak, O.","inspire_roles":["supervisor"]}],)"
          R"("references":[{"record":{"$ref":"api/literature/2"}},{"reference":{"arxiv_eprint":"hep-th/9901001"}},{}]}})"),
      ElementsAre(
          StartsWith("1 no id"),
          R"(1 paper {"id":"10.1234/spin","time":"1999-01-01T00:00:00Z","title":"Spin J < 2","authors":["Fern, M."],)"
          R"("references":["inspire:2","hep-th/9901001"],"aliases":["inspire:7","inspire:3"]})"));
}

TEST(JsonSourcesTest, OpenCitations) {
  EXPECT_THAT(
      Transcript(
          R"([{"oci":"1-2","citing":"omid:br/1 doi:10.1234/moss","cited":"omid:br/2",)"
          R"("creation":"2010-05-06","timespan":"P1Y0M1D"}])"),
      ElementsAre(
          R"(1 paper {"id":"omid:br/2","time":"2009-05-05T00:00:00Z","references":[]})",
          R"(1 paper {"id":"10.1234/moss","time":"2010-05-06T00:00:00Z",)"
          R"("references":["omid:br/2"],"aliases":["omid:br/1"]})"));
}

TEST(JsonSourcesTest, SaysWhenAnExportLeavesOutTheReferences) {
  for (const char* text :
       {R"({"id":"https://openalex.org/W2000000001","publication_year":2010})",
        R"({"paperId":"ab","referenceCount":3,"references":[]})",
        R"({"offset":0,"data":[{"citedPaper":{"paperId":"ab"}}]})",
        R"({"DOI":"10.1234/moss","title":["Moss"]})",
        R"({"metadata":{"control_number":7}})"}) {
    EXPECT_THAT(Transcript(text), ElementsAre(StartsWith("1 paper"),
                                              StartsWith("0 no references")))
        << text;
  }
}

TEST(PlainTextTest, DropsMarkupAndKeepsMathematics) {
  EXPECT_EQ(PlainText("H<sub>2</sub>O &amp;\n caf&eacute; &#x3b1;&#0;"),
            "H2O & café α&#0;");
  EXPECT_EQ(PlainText("<title>Moss</title>"), "Moss");
  const std::string mathematics =
      "n < 50, a<b and c>d, <p> or <n> for R&D; x<y";
  EXPECT_EQ(PlainAbstract(mathematics), mathematics);
  EXPECT_EQ(
      PlainAbstract("<jats:title>Summary</jats:title><jats:p>One.</jats:p>"
                    "<jats:p id=\"b\">Two.</jats:p>"),
      "One. Two.");
  EXPECT_EQ(PlainAbstract("Abstract We count."), "We count.");
  EXPECT_EQ(PlainAbstract("Abstract algebra counts."),
            "Abstract algebra counts.");
}

}  // namespace
}  // namespace citecast
