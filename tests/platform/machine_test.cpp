#include "solver/platform/machine.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <limits>
#include <stdexcept>
#include <vector>

#include "solver/io/file_io.hpp"
#include "solver/platform/pages.hpp"
#include "solver/track/finding.hpp"

namespace racetrack {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

class FakeRoot : public testing::Test {
protected:
    void SetUp() override {
        std::string pattern = fs::temp_directory_path() / "racetrack-XXXXXX";
        ASSERT_NE(mkdtemp(pattern.data()), nullptr);
        root = pattern;
    }
    void TearDown() override { fs::remove_all(root); }

    void put(const fs::path& file, const std::string& text) const {
        fs::create_directories((root / file).parent_path());
        std::ofstream(root / file) << text << '\n';
    }
    void join(const std::string& groups) const { put("proc/self/cgroup", groups); }
    void set(const std::string& file, const std::string& text) const {
        put("sys/fs/cgroup/" + file, text);
    }

    fs::path root;
};

using ControlGroups = FakeRoot;
using Writable = FakeRoot;

TEST_F(ControlGroups, MayBeMissingOrSetNoLimit) {
    EXPECT_EQ(container_memory(root), no_limit);
    EXPECT_EQ(container_cores(root), no_limit);
    join("1:cpu:/\n0::/job");
    set("job/memory.max", "max");
    set("job/cpu.max", "max 100000");
    set("cpu/cpu.cfs_quota_us", "-1");
    set("cpu/cpu.cfs_period_us", "100000");
    EXPECT_EQ(container_memory(root), no_limit);
    EXPECT_EQ(container_cores(root), no_limit);
}

TEST_F(ControlGroups, EveryAncestorBindsInVersion2) {
    join("0::/pod/job:1/step");
    set("pod/other/memory.max", "1");
    for (int limit = 9; const std::string group : {"pod/job:1/step/", "pod/job:1/", "pod/", ""}) {
        set(group + "memory.max", std::to_string(--limit));
        set(group + "cpu.max", std::to_string(limit * 500) + " 500");
        EXPECT_EQ(container_memory(root), limit);
        EXPECT_EQ(container_cores(root), limit);
    }
}

TEST_F(ControlGroups, EveryAncestorBindsInVersion1) {
    join("5:cpuset:/other\n4:memory:/a/b\n2:cpu,cpuacct:/c/d\n1:name=systemd:/other\n0::/");
    set("memory/a/b/memory.limit_in_bytes", "9223372036854771712");
    set("memory/a/memory.limit_in_bytes", "8589934592");
    set("memory/other/memory.limit_in_bytes", "1");
    for (const auto& [group, quota] : {std::pair{"c/d", "8000"}, {"c", "3000"}, {"other", "1"}}) {
        set(std::string("cpu/") + group + "/cpu.cfs_quota_us", quota);
        set(std::string("cpu/") + group + "/cpu.cfs_period_us", "1000");
    }
    EXPECT_EQ(container_memory(root), std::size_t{8} << 30);
    EXPECT_EQ(container_cores(root), 3);
}

TEST_F(ControlGroups, AContainerSeesOnlyTheLowerEndOfItsPath) {
    join("4:memory:/docker/abc/job");
    set("memory/memory.limit_in_bytes", "2000");
    EXPECT_EQ(container_memory(root), 2000);
    set("memory/job/memory.limit_in_bytes", "1000");
    EXPECT_EQ(container_memory(root), 1000);
}

TEST_F(ControlGroups, AQuotaIsRoundedUp) {
    for (const auto& [quota, cores] : {std::pair{"1000", 1}, {"200000", 2}, {"200001", 3}}) {
        set("cpu.max", std::string(quota) + " 100000");
        EXPECT_EQ(container_cores(root), cores);
    }
    set("cpu.max", "1000 0");
    EXPECT_EQ(container_cores(root), no_limit);
}

TEST_F(Writable, IsCheckedWithoutWriting) {
    const auto refuses = [](const fs::path& path, const char* cause) {
        EXPECT_THAT([&] { check_writable(path); },
                    testing::ThrowsMessage<InputError>(testing::HasSubstr(cause)));
    };
    check_writable(root / "new");
    check_writable("/dev/null");
    EXPECT_TRUE(fs::is_empty(root));
    put("old", "text");
    check_writable(root / "old");
    fs::create_symlink("loop", root / "loop");
    refuses(root, "it is a folder");
    refuses(root / "none/new", "its folder does not exist");
    refuses(root / "old/new", "Not a directory");
    refuses(root / "loop", "symbolic links");
    if (geteuid() == 0) return;
    fs::permissions(root / "old", fs::perms::owner_read);
    refuses(root / "old", "Permission denied");
}

TEST(Machine, KnowsItselfAndTheProgram) {
    EXPECT_GE(usable_threads(), 1);
    EXPECT_LE(usable_threads(), container_cores());
    EXPECT_LE(usable_memory(), container_memory());
    EXPECT_FALSE(host_name().empty());
    EXPECT_EQ(program_path().filename(), "platform_tests");
}

TEST(Pages, AreAlignedAndWholeAtAnySize) {
    for (const std::size_t bytes : {1, (2 << 20) - 1, 2 << 20, (4 << 20) + 1}) {
        void* memory = allocate_memory(bytes, 64);
        ASSERT_NE(memory, nullptr);
        EXPECT_EQ(reinterpret_cast<std::uintptr_t>(memory) % 64, 0);
        std::memset(memory, 1, bytes);
        free_memory(memory, bytes, 64);
    }
    EXPECT_EQ(allocate_memory(std::size_t{1} << 60, 64), nullptr);
}

TEST(Threads, RunEachPartOnceAndPassOnAFailure) {
    const ParallelFor in_parallel = make_parallel_for(5);
    EXPECT_THROW(in_parallel([](unsigned /*part*/) { throw std::length_error(""); }),
                 std::length_error);
    std::vector<int> runs(5);
    in_parallel([&](unsigned part) { ++runs.at(part); });
    EXPECT_THAT(runs, testing::Each(1));
}

}  // namespace
}  // namespace racetrack
