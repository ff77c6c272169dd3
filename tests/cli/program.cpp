#include "tests/cli/program.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>
#include <utility>

namespace racetrack::test {
namespace {

namespace fs = std::filesystem;

// A program that hangs is ended by SIGALRM.
constexpr unsigned patience_in_seconds = 120;

int checked(int result) {
    if (result < 0) throw std::system_error(errno, std::generic_category());
    return result;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
}

struct Channel {
    int reader;
    int writer;
};

Channel make_pipe() {
    std::array<int, 2> ends{};
    checked(pipe2(ends.data(), O_CLOEXEC));
    return {ends[0], ends[1]};
}

Channel make_terminal() {
    const int master = checked(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
    checked(grantpt(master));
    checked(unlockpt(master));
    return {master, checked(open(ptsname(master), O_WRONLY | O_NOCTTY | O_CLOEXEC))};
}

int open_output(Launch::Output output, const fs::path& file, const Channel& errors) {
    if (output == Launch::Output::terminal)
        return checked(fcntl(errors.writer, F_DUPFD_CLOEXEC, 0));
    if (output == Launch::Output::closed_pipe) {
        const Channel channel = make_pipe();
        close(channel.reader);
        return channel.writer;
    }
    const fs::path target = output == Launch::Output::full_disk ? "/dev/full" : file;
    return checked(open(target.c_str(), O_WRONLY | O_CLOEXEC));
}

void set_limit(int resource, std::optional<std::size_t> bytes) {
    if (!bytes) return;
    const rlimit limit{*bytes, *bytes};
    setrlimit(resource, &limit);
}

void interrupt_reading(pid_t child, int pipe, const std::string& input) {
    checked(::write(pipe, input.data(), input.size()));
    int unread = 1;
    for (unsigned ms = 0; unread > 0 && ms < patience_in_seconds * 1000; ++ms) {
        usleep(1000);
        checked(ioctl(pipe, FIONREAD, &unread));
    }
    kill(child, SIGINT);
}

}  // namespace

std::string source_file(const std::string& path) {
    return RACETRACK_SOURCE_DIR "/" + path;
}

Folder::Folder() {
    std::string pattern = fs::temp_directory_path() / "racetrack test XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) checked(-1);
    root_ = pattern;
    fs::create_directory(path());
}

Folder::~Folder() {
    std::error_code ignored;
    fs::remove_all(root_, ignored);
}

void Folder::write(const std::string& name, const std::string& bytes) const {
    std::ofstream(path(name), std::ios::binary) << bytes;
}

std::string Folder::read(const std::string& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(path(name), std::ios::binary).rdbuf();
    return bytes.str();
}

std::vector<std::string> Folder::names() const {
    std::vector<std::string> found;
    for (const auto& entry : fs::directory_iterator(path())) {
        found.push_back(entry.path().filename());
    }
    std::ranges::sort(found);
    return found;
}

Result Folder::run(std::vector<std::string> arguments, const Launch& launch) const {
    write("../in", launch.input);
    write("../out", "");
    const bool on_terminal = launch.output == Launch::Output::terminal;
    const Channel errors = on_terminal ? make_terminal() : make_pipe();
    const Channel input =
        launch.interrupts_reading
            ? make_pipe()
            : Channel{checked(open(path("../in").c_str(), O_RDONLY | O_CLOEXEC)), -1};
    const std::array streams{input.reader, open_output(launch.output, path("../out"), errors),
                             errors.writer};
    arguments.insert(arguments.begin(), RACETRACK_PROGRAM);
    std::vector<std::string> environment = launch.environment;
    for (const char* name : {"ASAN_OPTIONS", "LSAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS"}) {
        if (const char* value = std::getenv(name))
            environment.push_back(name + ("=" + std::string(value)));
    }
    const std::vector<char*> words = pointers_to(arguments);
    const std::vector<char*> variables = pointers_to(environment);
    const fs::path folder = path();

    const pid_t child = checked(fork());
    if (child == 0) {
        for (int stream = 0; stream < 3; ++stream) dup2(streams[stream], stream);
        std::signal(SIGINT, SIG_DFL);  // The tests may run as a background job.
        set_limit(RLIMIT_AS, launch.address_space_bytes);
        set_limit(RLIMIT_FSIZE, launch.file_bytes);
        alarm(patience_in_seconds);
        if (chdir(folder.c_str()) == 0) execve(words[0], words.data(), variables.data());
        _exit(127);
    }
    for (const int stream : streams) close(stream);
    if (launch.interrupts_reading) interrupt_reading(child, input.writer, launch.input);

    Result result;
    bool armed = !launch.interrupt_at.empty();
    std::array<char, 4096> buffer{};
    for (ssize_t count = 0; (count = ::read(errors.reader, buffer.data(), buffer.size())) > 0;) {
        result.err.append(buffer.data(), count);
        if (armed && result.err.find(launch.interrupt_at) != std::string::npos) {
            kill(child, SIGINT);
            armed = false;
        }
    }
    close(errors.reader);
    if (launch.interrupts_reading) close(input.writer);
    int status = 0;
    checked(waitpid(child, &status, 0));
    result.code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    result.out = on_terminal ? std::exchange(result.err, {}) : read("../out");
    return result;
}

}  // namespace racetrack::test
