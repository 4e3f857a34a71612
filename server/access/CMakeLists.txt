citecast_library(access
  SOURCES gate.cc tokens.cc
  DEPS citecast_support absl::cord OpenSSL::Crypto)
