// What a host may count on: many threads, small stacks, and contexts that carry nothing over.
#include <gtest/gtest.h>
#include <pthread.h>

#include <functional>
#include <future>

#include "api/workload.h"

namespace spvs::test {
namespace {

std::string FirstError(const std::string& log) {
  const size_t error = log.find("error: ");
  return error == std::string::npos ? "" : log.substr(error, log.find('\n', error) - error);
}

void RunOnStackOf(size_t bytes, std::function<void()> job) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  ASSERT_EQ(pthread_attr_setstacksize(&attributes, std::max<size_t>(bytes, PTHREAD_STACK_MIN)), 0);
  // A guard this wide keeps a large frame from stepping over it.
  ASSERT_EQ(pthread_attr_setguardsize(&attributes, 1 << 20), 0);
  const auto start = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_t thread;
  ASSERT_EQ(pthread_create(&thread, &attributes, start, &job), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

TEST(Host, ThreadsGetWhatOneThreadGets) {
  const Workload workload(150);
  std::vector<std::future<std::string>> threads(8);
  for (auto& thread : threads) thread = std::async(std::launch::async, [&] { return workload.Run(); });
  const std::string expected = workload.Run();
  EXPECT_EQ(FirstError(expected), "");
  for (auto& thread : threads) EXPECT_TRUE(thread.get() == expected);
}

TEST(Host, LargeInputsFitA64KiBStack) {
  const Workload workload(10'000);
  std::string log;
  RunOnStackOf(64 << 10, [&] { log = workload.Run(); });
  EXPECT_FALSE(log.empty());
  EXPECT_EQ(FirstError(log), "");
}

TEST(Host, AUsedContextGivesWhatAFreshOneGives) {
  Structurizer structurizer;
  xenos::Translator translator;
  std::vector<uint32_t> output;
  for (const uint32_t blocks : {300, 20, 100}) {
    const Workload workload(blocks);
    EXPECT_TRUE(workload.Run(structurizer, translator) == workload.Run());
    EXPECT_FALSE(structurizer.Run(std::vector<uint32_t>{0x07230203, 0x10300, 0, 9, 0, 0x50036}, output));
    EXPECT_FALSE(translator.Translate({.microcode = {~0U, ~0U, ~0U}}, {}, output));
  }
}

}  // namespace
}  // namespace spvs::test
