// Another program, to talk to in lines. It may hang, die or flood without harm.
#pragma once

#include <stop_token>
#include <string>
#include <string_view>

namespace racetrack {

/// A shell command, with the user's rights. Whatever it starts ends when it does, when this object
/// does, or when the thread that made this object does, however that comes about.
class Child {
public:
    static constexpr std::size_t longest_line = 1024;
    static constexpr std::size_t longest_log = 2048;

    struct Heard {
        enum class Kind { line, too_long, ended, overdue, stopped };

        Kind kind;
        /// The line, or how the program ended.
        std::string text;
    };

    /// Throws `std::system_error` if there is no process or pipe to be had.
    explicit Child(const std::string& command);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() { end(); }

    /// For its standard input. It never waits: the bytes go out during the next two calls.
    void send(std::string_view bytes) { unsent_ += bytes; }
    Heard next_line(double seconds, const std::stop_token& stop);
    /// Closes its input, and gives it this long to end by itself.
    void dismiss(double seconds);

    /// The end of what it wrote to standard error.
    const std::string& log() const { return log_; }

private:
    /// Closes itself.
    struct Pipe {
        Pipe();
        Pipe(const Pipe&) = delete;
        Pipe& operator=(const Pipe&) = delete;
        ~Pipe();

        int reading = -1;
        int writing = -1;
    };

    /// Moves what bytes can be moved, after a short wait for any. False once all have been read.
    bool exchange();
    void end();

    Pipe input_;
    Pipe output_;
    Pipe errors_;
    /// The process between this one and the program's.
    int keeper_ = -1;
    int exit_code_ = 0;
    std::string unsent_;
    std::string unread_;
    std::string log_;
};

}  // namespace racetrack
