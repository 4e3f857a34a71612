#ifndef CITECAST_CLIENT_FORMATS_TABLES_TABLE_FORMAT_H_
#define CITECAST_CLIENT_FORMATS_TABLES_TABLE_FORMAT_H_

#include <memory>

#include "absl/status/status.h"
#include "client/formats/dated_sink.h"
#include "client/formats/record.h"
#include "client/formats/tables/row_reader.h"

namespace citecast {

// Where a reader sends its records and its remarks.
struct TableOutput {
  DatedSink& records;
  RecordSink& remarks;
};

// Makes records of the rows under one kind of header.
class TableFormat {
 public:
  virtual ~TableFormat() = default;

  // An error means that reading must stop.
  virtual absl::Status Read(const Row& row, TableOutput out) = 0;
  // Remarks on the file as a whole, after its last row.
  virtual void Finish(RecordSink& /*remarks*/) {}
};

// Each of these is null unless the header is of its kind.
std::unique_ptr<TableFormat> OpenCitationsTable(const Row& header);
std::unique_ptr<TableFormat> ScopusTable(const Row& header);
std::unique_ptr<TableFormat> WebOfScienceTable(const Row& header);
// Papers, citations or both, by the headings that columns.h knows.
std::unique_ptr<TableFormat> PlainTable(const Row& header,
                                        const ReadOptions& options);

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_TABLES_TABLE_FORMAT_H_
