#ifndef CITECAST_SERVER_ACCESS_TLS_H_
#define CITECAST_SERVER_ACCESS_TLS_H_

#include <string>

namespace citecast {

// The contents of PEM files. All empty for no TLS.
struct Tls {
  std::string certificate;
  std::string key;
  std::string client_authority;  // If set, clients need certificates.
};

}  // namespace citecast

#endif  // CITECAST_SERVER_ACCESS_TLS_H_
