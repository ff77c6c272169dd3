#include "tools/cli/console.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "solver/track/finding.hpp"
#include "tools/cli/process.hpp"

namespace racetrack::cli {

Console::Console(bool wants_json)
    : wants_json_(wants_json), terminal_(terminal_of(STDOUT_FILENO)) {}

void Console::print(std::string_view text) {
    if (!wants_json_) write(text);
}

void Console::report(const json::Value& result) {
    if (!wants_json_) return;
    const std::string text = result.dump() + '\n';
    process::drop_interrupt_report();
    write(text);
}

std::string Console::styled(std::string_view text, Tint tint) const {
    return draw::tinted(text, terminal_.colour ? tint : Tint::plain);
}

void Console::write(std::string_view bytes) {
    while (!bytes.empty() && !is_closed_) {
        const auto count = ::write(STDOUT_FILENO, bytes.data(), bytes.size());
        const int fault = errno;
        if (count >= 0) {
            bytes.remove_prefix(count);
        } else if (fault == EAGAIN) {
            pollfd output{STDOUT_FILENO, POLLOUT, 0};
            poll(&output, 1, -1);
        } else if (fault != EINTR) {
            is_closed_ = true;
            if (fault == EPIPE) return;
            throw InputError("standard output", "cannot-write",
                             "cannot write the result: " + std::generic_category().message(fault));
        }
    }
}

}  // namespace racetrack::cli
