#include "net/real_time.h"

#include <algorithm>
#include <chrono>
#include <csignal>
#include <thread>

namespace crumple::app {
namespace {

volatile std::sig_atomic_t is_stopping = 0;

}  // namespace

void run_in_real_time(float step_rate, const std::function<bool()>& step) {
  using Clock = std::chrono::steady_clock;
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { is_stopping = 1; });
  const auto period =
      std::chrono::duration_cast<Clock::duration>(std::chrono::duration<float>(1.0F / step_rate));
  for (Clock::time_point due = Clock::now(); is_stopping == 0 && step();) {
    due = std::max(due + period, Clock::now() - std::chrono::milliseconds(250));
    std::this_thread::sleep_until(due);
  }
}

}  // namespace crumple::app
