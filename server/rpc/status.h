#ifndef CITECAST_SERVER_RPC_STATUS_H_
#define CITECAST_SERVER_RPC_STATUS_H_

#include <grpcpp/support/status.h>

#include <string>

#include "absl/status/status.h"

namespace citecast {

// The two libraries number their codes alike.
inline grpc::Status ToGrpcStatus(const absl::Status& status) {
  return {static_cast<grpc::StatusCode>(status.code()),
          std::string(status.message())};
}

}  // namespace citecast

#endif  // CITECAST_SERVER_RPC_STATUS_H_
