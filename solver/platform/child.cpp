#include "solver/platform/child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <chrono>
#include <csignal>
#include <cstring>
#include <system_error>
#include <utility>

namespace racetrack {
namespace {

/// As a shell tells of a signal, and of a program that it cannot find.
constexpr int code_of_signals = 128;
constexpr int code_of_no_program = 127;

// The next three run in the fork of a process with threads, so they only call the system.

[[noreturn]] void become_shell(const char* command) {
    // It has no terminal to read or to steer, and a signal to its group reaches only its own.
    setsid();
    for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    // If the machine runs out of memory, this is the process to end.
    [[maybe_unused]] const auto written =
        write(open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC), "1000", 4);
    execl("/bin/sh", "sh", "-c", command, nullptr);
    _exit(code_of_no_program);
}

/// False if there is none that can be killed.
bool kill_children() {
    std::array<char, 4096> list{};
    const int file = open("/proc/thread-self/children", O_RDONLY);
    const char* const last = list.data() + std::max<ssize_t>(0, read(file, &list, list.size()));
    close(file);
    bool has_killed = false;
    for (const char* next = list.data(); next < last; ++next) {
        pid_t child = 0;
        next = std::from_chars(next, last, child).ptr;
        // A space follows each number that is whole.
        if (next < last && child > 0 && kill(child, SIGKILL) == 0) has_killed = true;
    }
    return has_killed;
}

/// Orphans come to the keeper, so not even one that leaves its session gets away. It holds the
/// pipes open until all are gone. Every signal is blocked.
[[noreturn]] void be_keeper(const char* command, pid_t parent, const std::array<int, 3>& streams) {
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != parent) _exit(1);
    for (int stream = 0; stream < std::ssize(streams); ++stream)
        fcntl(dup2(streams[stream], stream), F_SETFD, 0);
    closefrom(std::ssize(streams));
    const pid_t shell = fork();
    if (shell == 0) become_shell(command);
    if (shell < 0) _exit(1);

    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, SIGTERM);
    int status = 0;
    for (pid_t ended = 0; ended != shell;) {
        ended = waitpid(-1, &status, WNOHANG);
        if (ended <= 0 && sigwaitinfo(&awaited, nullptr) == SIGTERM) break;
    }
    kill(-shell, SIGKILL);
    while (kill_children()) wait(nullptr);
    _exit(WIFSIGNALED(status) ? code_of_signals + WTERMSIG(status) : WEXITSTATUS(status));
}

void close_end(int& end) {
    if (end >= 0) close(std::exchange(end, -1));
}

/// Closes the pipe's end once it has no more to give.
void read_into(std::string& text, int& end) {
    std::array<char, 16384> buffer{};
    const ssize_t count = read(end, buffer.data(), buffer.size());
    if (count > 0) text.append(buffer.data(), count);
    if (count == 0) close_end(end);
}

/// Tells whether the time is up.
auto timer_of(double seconds) {
    return [due = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds)] {
        return std::chrono::steady_clock::now() >= due;
    };
}

}  // namespace

Child::Pipe::Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
        throw std::system_error(errno, std::generic_category(), "no pipe");
    reading = ends[0];
    writing = ends[1];
}

Child::Pipe::~Pipe() {
    close_end(reading);
    close_end(writing);
}

Child::Child(const std::string& command) {
    // Ignored, as a launcher may leave it, it would lose the child's status.
    std::signal(SIGCHLD, SIG_DFL);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const pid_t parent = getpid();
    keeper_ = fork();
    if (keeper_ == 0)
        be_keeper(command.c_str(), parent, {input_.reading, output_.writing, errors_.writing});
    const int fault = errno;
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    if (keeper_ < 0) throw std::system_error(fault, std::generic_category(), "no process");
    // The input's reading end stays open here too, so that writing never raises SIGPIPE.
    close_end(output_.writing);
    close_end(errors_.writing);
    fcntl(input_.writing, F_SETFL, O_NONBLOCK);
}

bool Child::exchange() {
    constexpr int wait_ms = 20;
    if (output_.reading < 0 && errors_.reading < 0) return false;
    std::array<pollfd, 3> ends{{{unsent_.empty() ? -1 : input_.writing, POLLOUT, 0},
                                {output_.reading, POLLIN, 0},
                                {errors_.reading, POLLIN, 0}}};
    if (poll(ends.data(), ends.size(), wait_ms) <= 0) return true;
    if (ends[0].revents != 0)
        unsent_.erase(0,
                      std::max<ssize_t>(0, write(input_.writing, unsent_.data(), unsent_.size())));
    if (ends[1].revents != 0) read_into(unread_, output_.reading);
    if (ends[2].revents != 0) read_into(log_, errors_.reading);
    log_.erase(0, std::max(log_.size(), longest_log) - longest_log);
    return true;
}

Child::Heard Child::next_line(double seconds, const std::stop_token& stop) {
    using Kind = Heard::Kind;
    const auto is_overdue = timer_of(seconds);
    do {
        if (stop.stop_requested()) return {Kind::stopped};
        const std::size_t length = std::min(unread_.find('\n'), unread_.size());
        if (length > longest_line) return {Kind::too_long};
        if (length < unread_.size()) {
            Heard heard{Kind::line, unread_.substr(0, length)};
            unread_.erase(0, length + 1);
            return heard;
        }
        if (is_overdue()) return {Kind::overdue};
    } while (exchange());
    end();
    if (exit_code_ > code_of_signals && exit_code_ < code_of_signals + NSIG)
        return {Kind::ended, strsignal(exit_code_ - code_of_signals)};
    return {Kind::ended, "exit code " + std::to_string(exit_code_)};
}

void Child::dismiss(double seconds) {
    const auto is_overdue = timer_of(seconds);
    do {
        unread_.clear();
        if (unsent_.empty()) close_end(input_.writing);
    } while (exchange() && !is_overdue());
    end();
}

void Child::end() {
    if (keeper_ < 0) return;
    kill(keeper_, SIGTERM);
    int status = 0;
    while (waitpid(keeper_, &status, 0) < 0 && errno == EINTR) {
    }
    keeper_ = -1;
    exit_code_ = WIFSIGNALED(status) ? code_of_signals + WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace racetrack
