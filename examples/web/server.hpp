#pragma once

#include <dlfcn.h>

#include <memory>
#include <string>

#include "ductus/result.hpp"
#include "http.hpp"

namespace ductus::web {

/// Serves HTTP on the loopback interface.
class Server {
 public:
  virtual ~Server() = default;

  /// Takes `port`, or any free one for 0, and returns it. Fails if another program has it.
  virtual Result<int> take_port(int port) = 0;

  /// Answers requests until `finish` is called.
  virtual void run() = 0;

  /// May be called from any thread, once `run` has answered a request.
  virtual void finish() = 0;
};

extern "C" Server* ductus_new_server(Handler& handler);

/// The server is a module that is loaded on demand. Debian's cpp-httplib starts OpenSSL as it
/// loads, which would double the running time of every short command. `handler` must outlive it.
inline Result<std::unique_ptr<Server>> load_server(Handler& handler) {
  void* const module = ::dlopen("ductus_http.so", RTLD_NOW);
  void* const entry = module != nullptr ? ::dlsym(module, "ductus_new_server") : nullptr;
  if (entry == nullptr)
    return Error{std::string("cannot load the server, which belongs beside the program or in "
                             "../lib/ductus: ") +
                 ::dlerror()};
  return std::unique_ptr<Server>(reinterpret_cast<decltype(&ductus_new_server)>(entry)(handler));
}

}  // namespace ductus::web
