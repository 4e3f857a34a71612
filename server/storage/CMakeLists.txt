citecast_internal_proto(storage_proto log_record.proto)

citecast_library(storage
  SOURCES backup.cc crash_guard.cc data_directory.cc disk_history.cc files.cc record_table.cc
    records.cc shared_log.cc
    snapshots.cc sqlite_log.cc store.cc
  DEPS citecast_convert citecast_storage_proto citecast_support absl::cleanup absl::random_random
    SQLite::SQLite3)
