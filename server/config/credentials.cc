#include "server/config/credentials.h"

#include <openssl/ssl.h>

#include <cstdlib>
#include <memory>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "server/storage/files.h"

namespace citecast {
namespace {

absl::StatusOr<Tokens> ReadTokens(const ServerOptions& options) {
  Tokens tokens;
  for (size_t i = 0; i < kRoleNames.size(); ++i) {
    const auto role = static_cast<Role>(i);
    const std::string variable = absl::StrCat(
        "CITECAST_", absl::AsciiStrToUpper(kRoleNames[i]), "_TOKEN");
    if (const char* text = std::getenv(variable.c_str())) {
      RETURN_IF_ERROR(tokens.Add(role, text, variable));
    }
    if (const std::string& file = options.token_files[i]; !file.empty()) {
      ASSIGN_OR_RETURN(const std::string text, ReadSmallFile(file));
      RETURN_IF_ERROR(tokens.Add(role, text, file));
    }
  }
  return tokens;
}

// gRPC would only say that it cannot listen.
absl::Status CheckTlsFiles(const ServerOptions& options) {
  const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> context(
      SSL_CTX_new(TLS_server_method()), &SSL_CTX_free);
  SSL_CTX_set_default_passwd_cb(context.get(),
                                [](char*, int, int, void*) { return 0; });
  const auto invalid = [](const char* flag, const std::string& file,
                          const char* fault) {
    return absl::InvalidArgumentError(
        absl::StrCat(flag, ": ", file, " is not ", fault));
  };
  if (SSL_CTX_use_certificate_chain_file(context.get(),
                                         options.tls_cert.c_str()) != 1) {
    return invalid("tls-cert", options.tls_cert, "a PEM certificate");
  }
  if (SSL_CTX_use_PrivateKey_file(context.get(), options.tls_key.c_str(),
                                  SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(context.get()) != 1) {
    return invalid("tls-key", options.tls_key,
                   "the certificate's unencrypted PEM key");
  }
  if (!options.tls_client_ca.empty() &&
      SSL_CTX_load_verify_file(context.get(), options.tls_client_ca.c_str()) !=
          1) {
    return invalid("tls-client-ca", options.tls_client_ca, "a PEM certificate");
  }
  return absl::OkStatus();
}

absl::StatusOr<Tls> ReadTls(const ServerOptions& options) {
  Tls tls;
  if ((options.tls_cert + options.tls_key + options.tls_client_ca).empty())
    return tls;
  if (options.tls_cert.empty() || options.tls_key.empty()) {
    return absl::InvalidArgumentError(
        "TLS needs both --tls-cert and --tls-key");
  }
  ASSIGN_OR_RETURN(tls.certificate, ReadSmallFile(options.tls_cert));
  ASSIGN_OR_RETURN(tls.key, ReadSmallFile(options.tls_key));
  if (!options.tls_client_ca.empty()) {
    ASSIGN_OR_RETURN(tls.client_authority,
                     ReadSmallFile(options.tls_client_ca));
  }
  RETURN_IF_ERROR(CheckTlsFiles(options));
  return tls;
}

}  // namespace

absl::StatusOr<Credentials> Credentials::Read(const ServerOptions& options) {
  Credentials credentials;
  ASSIGN_OR_RETURN(credentials.tokens, ReadTokens(options));
  ASSIGN_OR_RETURN(credentials.tls, ReadTls(options));
  return credentials;
}

absl::Status Credentials::CheckExposure(const Address& address,
                                        bool insecure) const {
  if (address.is_loopback || insecure || !tokens.empty() ||
      !tls.client_authority.empty()) {
    return absl::OkStatus();
  }
  return absl::FailedPreconditionError(absl::StrCat(
      "refusing to listen on ", address.ToString(),
      ", beyond loopback, with no token or client certificates: set "
      "CITECAST_ADMIN_TOKEN or --tls-client-ca, or pass --insecure"));
}

}  // namespace citecast
