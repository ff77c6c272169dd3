#include <dlfcn.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "tools/web/embedded.hpp"
#include "tools/web/transport/http.hpp"

namespace racetrack::web {
namespace {

/// From memory, so that the program needs no file beside it. It stays loaded.
decltype(&racetrack_listen) load_module() {
    const int file = memfd_create("racetrack-http", MFD_CLOEXEC);
    const std::string_view bytes = transport_module();
    if (file < 0 || write(file, bytes.data(), bytes.size()) != std::ssize(bytes)) {
        throw std::system_error(errno, std::generic_category(), "cannot unpack the web server");
    }
    void* module = dlopen(fmt::format("/proc/self/fd/{}", file).c_str(), RTLD_NOW);
    void* entry = module != nullptr ? dlsym(module, "racetrack_listen") : nullptr;
    if (entry == nullptr) {
        const std::string_view cause = dlerror();
        if (cause.find(" map ") != std::string_view::npos) throw std::bad_alloc();
        throw std::runtime_error(fmt::format(
            "cannot load the web server, which needs the library cpp-httplib: {}", cause));
    }
    return reinterpret_cast<decltype(&racetrack_listen)>(entry);
}

}  // namespace

bool listen_on_loopback(const HttpService& service) {
    static const auto listen = load_module();
    return listen(service);
}

}  // namespace racetrack::web
