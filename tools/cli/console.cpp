#include "tools/cli/console.hpp"

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "tools/cli/log.hpp"
#include "tools/cli/signals.hpp"

namespace racetrack::cli {

namespace {

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

/// A script that shows a message should show its flags too.
void add_flags_to_messages(Json& json) {
    if (json.is_object() && json.contains("cures")) {
        Cures cures;
        for (const Json& cure : json["cures"]) {
            cures.push_back(
                {cure["option"], cure["value"].is_null() ? "" : cure["value"], cure["leave_out"]});
        }
        json["message"].get_ref<std::string&>() += as_flags(cures);
    } else if (json.is_structured()) {
        for (Json& member : json) add_flags_to_messages(member);
    }
}

}  // namespace

Terminal::Terminal(int descriptor)
    : interactive(isatty(descriptor) != 0 && environment("TERM") != "dumb"),
      colour(interactive && environment("NO_COLOR").empty()) {
    winsize size{};
    ioctl(descriptor, TIOCGWINSZ, &size);
    if (size.ws_col > 0) columns = size.ws_col;
    if (size.ws_row > 0) rows = size.ws_row;
}

Console::Console(bool wants_json) : wants_json_(wants_json), terminal_(STDOUT_FILENO) {}

void Console::print(std::string_view text) {
    if (!wants_json_) write(text);
}

void Console::print_heading(const OpenTrack& open, std::string_view headline) {
    const Track& track = open.track;
    // An outline's bounds run from node to node; a grid's count cells.
    const int extra = track.grid() != nullptr ? 0 : 1;
    print(fmt::format("{}\nTrack: {}, {} by {} squares{}, {}\nRules: {}\n\n",
                      styled(fmt::format("{}: {}", open.title, headline), Tint::bold), open.format,
                      track.bounds().width() - extra, track.bounds().height() - extra,
                      open.cell_size ? fmt::format(" of {} m", *open.cell_size) : "",
                      counted(track.starts.size(), "start"), to_string(track.rules)));
}

void Console::report(Json result) {
    if (!wants_json_) return note_result();
    add_flags_to_messages(result);
    const std::string text = to_line(result);
    note_result();
    write(text);
}

std::string Console::styled(std::string_view text, Tint tint) const {
    return draw::tinted(text, terminal_.colour ? tint : Tint::plain);
}

void Console::write(std::string_view bytes) {
    const Watch::Pause pause;
    log::end_progress();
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

std::string advice_at(Limit limit) {
    std::string message = LimitReached(limit).what();
    if (limit == Limit::time) message += "; raise --time-limit, or leave it out";
    if (limit == Limit::memory) message += "; raise --memory-limit, and any ulimit -v";
    return message;
}

std::string as_shell_word(std::string_view value) {
    const auto is_safe = [](unsigned char c) {
        return std::isalnum(c) != 0 ||
               std::string_view("_-+.,=/:@").find(static_cast<char>(c)) != std::string_view::npos;
    };
    if (std::ranges::all_of(value, is_safe)) return std::string(value);
    std::string word = "'";
    for (const char c : value) word += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    return word + "'";
}

std::string as_flags(const Cures& cures) {
    if (cures.empty()) return "";
    LoadOptions load;
    Options known;
    load.declare(known);
    std::vector<std::string> flags;
    for (const auto& [name, value, leave_out] : cures) {
        const Option* option = known.find(name);
        const std::string shown = value.empty() && option != nullptr && !leave_out
                                      ? option->domain.placeholder
                                      : as_shell_word(value);
        flags.push_back(fmt::format("{}--{}{}{}", leave_out ? "leave out " : "", name,
                                    shown.empty() ? "" : " ", shown));
    }
    return fmt::format(" ({})", either_of(flags));
}

std::string as_table(const Rows& rows, std::string_view alignment) {
    std::vector<std::size_t> widths(alignment.size());
    for (const auto& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    }
    std::string text;
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string padding(widths[i] - row[i].size(), ' ');
            line +=
                (i == 0 ? "" : "  ") + (alignment[i] == '>' ? padding + row[i] : row[i] + padding);
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

}  // namespace racetrack::cli
