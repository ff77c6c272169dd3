#include "solver/platform/files.hpp"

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
        for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGXFSZ, SIGALRM})
            sigaddset(&fatal, signal);
        pthread_sigmask(SIG_BLOCK, &fatal, &before_);
    }
    DeferredSignals(const DeferredSignals&) = delete;
    DeferredSignals& operator=(const DeferredSignals&) = delete;
    ~DeferredSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

private:
    sigset_t before_{};
};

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

}  // namespace

std::string read_bytes(const std::string& path,
                       const std::function<void(std::size_t size, bool is_file)>& check_size) {
    const Descriptor file(path == "-" ? ::dup(STDIN_FILENO)
                                      : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    Status status{};
    checked(::fstat(file.number(), &status));
    const bool is_file = S_ISREG(status.st_mode);
    check_size(status.st_size, is_file);
    std::array<char, 1 << 16> buffer{};
    std::string bytes;
    // From a power of two, doubling ends exactly at the limit.
    bytes.reserve(is_file ? status.st_size : buffer.size());
    while (const std::size_t count = checked(::read(file.number(), buffer.data(), buffer.size()))) {
        check_size(bytes.size() + count, is_file);
        bytes.append(buffer.data(), count);
    }
    return bytes;
}

void write_bytes(const std::string& path, std::string_view bytes) {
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

void check_write_access(const std::string& path) {
    if (fs::exists(path)) checked(::access(path.c_str(), W_OK));
    if (fs::is_other(path)) return;
    // The new file is made beside the old one, at the end of any links.
    std::error_code fault;
    const fs::path target = fs::exists(path) ? fs::canonical(path, fault) : fs::path(path);
    checked(::access((target.parent_path() / ".").c_str(), W_OK | X_OK));
}

}  // namespace racetrack
