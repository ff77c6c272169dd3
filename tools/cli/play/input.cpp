#include "tools/cli/play/input.hpp"

#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <sstream>

namespace racetrack::cli {
namespace {

constexpr int poll_ms = 100;
constexpr int escape_ms = 30;
constexpr std::size_t longest_line = std::size_t{1} << 20;

constexpr int control(char letter) {
    return letter & 0x1f;
}

/// While one lives, each key arrives at once, unechoed, and Ctrl-C is a key like any other.
class KeyMode {
public:
    KeyMode() {
        tcgetattr(STDIN_FILENO, &before_);
        termios mode = before_;
        mode.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
        mode.c_cc[VMIN] = 1;
        mode.c_cc[VTIME] = 0;
        tcsetattr(STDIN_FILENO, TCSANOW, &mode);
    }
    KeyMode(const KeyMode&) = delete;
    KeyMode& operator=(const KeyMode&) = delete;
    ~KeyMode() { tcsetattr(STDIN_FILENO, TCSANOW, &before_); }

private:
    termios before_{};
};

// So that "(4, 1)" is one word. A # begins a comment.
std::string tidied(std::string_view line) {
    std::string tidy;
    for (const char c : lower_case(line.substr(0, line.find('#')))) {
        const bool is_gap = c == ' ' || c == '\t' || c == '(' || c == ')';
        if (c == ',') tidy.erase(tidy.find_last_not_of(' ') + 1);
        if (!is_gap || !tidy.ends_with(',')) tidy += is_gap ? ' ' : c;
    }
    return tidy;
}

}  // namespace

Keyboard::Keyboard(bool single_keys, std::stop_token stop)
    : single_keys_(single_keys), is_typed_(isatty(STDIN_FILENO) != 0), stop_(std::move(stop)) {
    for (const int signal : {SIGHUP, SIGQUIT}) {
        if (std::signal(signal, [](int) { std::raise(SIGTERM); }) == SIG_IGN)
            std::signal(signal, SIG_IGN);
    }
}

// One at a time, so that what follows the game is left for whoever reads next.
int Keyboard::read_byte(int milliseconds) const {
    if (stop_.stop_requested()) return ended;
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (poll(&input, 1, milliseconds) <= 0) return nothing_yet;
    unsigned char byte = 0;
    const auto count = read(STDIN_FILENO, &byte, 1);
    if (count == 1) return byte;
    return count < 0 && (errno == EINTR || errno == EAGAIN) ? nothing_yet : ended;
}

// The keypad without Num Lock sends Home, the arrows and so on.
std::string Keyboard::read_escape() const {
    // For each digit from 1, its codes between bars.
    constexpr std::array<std::string_view, 9> keypad_codes{
        "|F|4~|8~|", "|B|", "|6~|", "|D|", "|E|", "|C|", "|H|1~|7~|", "|A|", "|5~|"};
    const int opening = read_byte(escape_ms);
    if (opening != '[' && opening != 'O') return "";
    std::string code;
    for (int byte = 0; byte < '@' && (byte = read_byte(escape_ms)) >= 0;) {
        code += static_cast<char>(byte);
    }
    for (std::size_t i = 0; i < keypad_codes.size(); ++i) {
        if (keypad_codes[i].find('|' + code + '|') != std::string_view::npos)
            return std::to_string(i + 1);
    }
    return "";
}

std::optional<std::string> Keyboard::read_key() const {
    {
        const KeyMode mode;
        const Terminal before(STDOUT_FILENO);
        int byte = nothing_yet;
        while ((byte = read_byte(poll_ms)) == nothing_yet) {
            if (Terminal(STDOUT_FILENO) != before) return "";
        }
        if (byte == ended || byte == control('C') || byte == control('D') ||
            byte == control('\\')) {
            return std::nullopt;
        }
        if (byte == control('[')) return read_escape();
        if (byte != control('Z')) {
            return byte > ' ' && byte <= '~' ? lower_case(std::string(1, static_cast<char>(byte)))
                                             : "";
        }
    }
    kill(0, SIGTSTP);  // As the terminal would have, now that its mode is back.
    return "";
}

std::optional<std::string> Keyboard::key() {
    return single_keys_ && words_.empty() ? read_key() : word();
}

bool Keyboard::read_line() {
    std::string line;
    int byte = nothing_yet;
    ++line_;
    while ((byte = read_byte(poll_ms)) != ended) {
        if (byte == nothing_yet) continue;
        if (std::exchange(after_return_, byte == '\r') && byte == '\n') continue;
        if (byte == '\n' || byte == '\r') break;
        if (byte == 0) throw fault("this is not plain text; save the moves as UTF-8");
        if (line.size() == longest_line) throw fault("the line is too long; write a move a line");
        line += static_cast<char>(byte);
    }
    if (stop_.stop_requested() || (byte == ended && line.empty())) return false;
    if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    std::istringstream stream(tidied(line));
    for (std::string word; stream >> word;) words_.push_back(word);
    return true;
}

std::optional<std::string> Keyboard::word() {
    while (words_.empty()) {
        if (!read_line()) return std::nullopt;
        if (is_typed_ && words_.empty()) return "";
    }
    std::string word = std::move(words_.front());
    words_.pop_front();
    return word;
}

InputError Keyboard::fault(std::string message) const {
    return {"-",
            {{.code = "bad-move", .message = std::move(message), .source = SourcePlace{line_}}}};
}

}  // namespace racetrack::cli
