#include "solver/io/file_io.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <optional>
#include <random>
#include <system_error>
#include <utility>

#include "solver/track/finding.hpp"

namespace racetrack {
namespace {

namespace fs = std::filesystem;
using Status = struct stat;

/// Passes on the result of a system call, unless it failed.
template <class Result>
Result checked(Result result) {
    if (result < 0) throw std::system_error(errno, std::generic_category());
    return result;
}

class Descriptor {
public:
    explicit Descriptor(int number) : number_(checked(number)) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (number_ >= 0) ::close(number_);
    }

    int number() const { return number_; }
    /// Some file systems tell of a failed write only here.
    void close() { checked(::close(std::exchange(number_, -1))); }

private:
    int number_;
};

/// Holds back the signals that would end this thread between making a file and renaming it.
class DeferredSignals {
public:
    DeferredSignals() {
        sigset_t fatal;
        sigemptyset(&fatal);
        for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGXFSZ}) sigaddset(&fatal, signal);
        pthread_sigmask(SIG_BLOCK, &fatal, &before_);
    }
    DeferredSignals(const DeferredSignals&) = delete;
    DeferredSignals& operator=(const DeferredSignals&) = delete;
    ~DeferredSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

private:
    sigset_t before_{};
};

[[noreturn]] void refuse_size(const std::string& path, std::string_view what,
                              std::size_t most_bytes, std::string_view cure) {
    throw InputError(
        path, "too-large",
        fmt::format("{} is larger than the limit of {} MiB; {}", what, most_bytes >> 20, cure));
}

std::string read_all(int descriptor, const std::string& path, std::size_t most_bytes) {
    Status status{};
    checked(::fstat(descriptor, &status));
    const bool is_file = S_ISREG(status.st_mode);
    const auto check_size = [&](std::size_t size) {
        if (size > most_bytes) {
            refuse_size(path, is_file ? "the file" : "the piped input", most_bytes,
                        "check that it is the right one, or shrink it");
        }
        if (!is_file && size > limits::piped_bytes) {
            refuse_size(path, "the piped input", limits::piped_bytes, "give it as a file");
        }
    };
    std::array<char, 1 << 16> buffer{};
    std::string bytes;
    check_size(status.st_size);
    // From a power of two, doubling ends exactly at the limit.
    bytes.reserve(is_file ? status.st_size : buffer.size());
    while (const std::size_t count = checked(::read(descriptor, buffer.data(), buffer.size()))) {
        check_size(bytes.size() + count);
        bytes.append(buffer.data(), count);
    }
    return bytes;
}

void write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const auto count = ::write(descriptor, bytes.data(), bytes.size());
        if (count >= 0 || errno != EINTR) bytes.remove_prefix(checked(count));
    }
}

/// Standard output or error, if that is the same file. Replacing it would cut the stream off.
std::optional<int> standard_stream_of(const Status& file) {
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
        Status status{};
        if (::fstat(stream, &status) == 0 && status.st_dev == file.st_dev &&
            status.st_ino == file.st_ino) {
            return stream;
        }
    }
    return std::nullopt;
}

/// The chain of links has an end, which need not exist.
fs::path follow_links(fs::path path) {
    while (fs::is_symlink(path)) path = path.parent_path() / fs::read_symlink(path);
    return path;
}

void replace_file(const fs::path& target, std::string_view bytes, std::optional<mode_t> mode) {
    const fs::path temporary =
        target.parent_path() / fmt::format(".racetrack-{:08x}.tmp", std::random_device{}());
    const DeferredSignals deferred;
    Descriptor file(
        ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode.value_or(0666)));
    try {
        // Undoes the umask. A file system without permissions may refuse, and that is no loss.
        if (mode) ::fchmod(file.number(), *mode);
        write_all(file.number(), bytes);
        checked(::fsync(file.number()));
        file.close();
        fs::rename(temporary, target);
    } catch (...) {
        ::unlink(temporary.c_str());
        throw;
    }
}

void write_file(const std::string& path, std::string_view bytes) {
    Status status{};
    if (path == "-") {
        write_all(STDOUT_FILENO, bytes);
    } else if (::stat(path.c_str(), &status) != 0) {
        if (errno != ENOENT) checked(-1);
        replace_file(follow_links(path), bytes, std::nullopt);
    } else if (const auto stream = standard_stream_of(status)) {
        write_all(*stream, bytes);
    } else if (S_ISREG(status.st_mode)) {
        // A rename would go round the file's write protection.
        checked(::access(path.c_str(), W_OK));
        replace_file(follow_links(path), bytes, status.st_mode & 0777);
    } else {
        Descriptor device(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
        write_all(device.number(), bytes);
        device.close();
    }
}

}  // namespace

std::string read_file(const std::string& path, std::size_t most_bytes) {
    try {
        const Descriptor file(path == "-" ? ::dup(STDIN_FILENO)
                                          : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
        return read_all(file.number(), path, most_bytes);
    } catch (const std::system_error& error) {
        throw InputError(path, "cannot-read", "cannot read this file: " + error.code().message());
    }
}

void write_file_atomically(const std::string& path, std::string_view bytes) {
    try {
        write_file(path, bytes);
    } catch (const std::system_error& error) {
        const bool lacks_folder = error.code() == std::errc::no_such_file_or_directory;
        throw InputError(path == "-" ? "standard output" : path, "cannot-write",
                         "cannot write this file: " +
                             (lacks_folder ? "its folder does not exist" : error.code().message()));
    }
}

}  // namespace racetrack
