#include "tools/cli/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <string_view>

namespace racetrack::cli {
namespace {

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

}  // namespace

Terminal terminal_of(int descriptor) {
    Terminal terminal;
    terminal.interactive = isatty(descriptor) != 0 && environment("TERM") != "dumb";
    terminal.colour = terminal.interactive && environment("NO_COLOR").empty();
    if (winsize size{}; ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
        terminal.columns = size.ws_col;
    }
    return terminal;
}

}  // namespace racetrack::cli
