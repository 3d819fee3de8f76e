#include "app/terminal_search.h"

#include "core/base/text.h"

#include <csignal>
#include <future>
#include <iostream>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace fw {

#ifdef _WIN32

void searchInTerminal(std::string_view /*label*/, SearchProgress& /*progress*/, const std::function<void()>& search) {
    search();
}

#else

void searchInTerminal(std::string_view label, SearchProgress& progress, const std::function<void()>& search) {
    using namespace std::chrono_literals;
    // The search's threads inherit the block, so the signal waits for this one to ask.
    sigset_t interrupt;
    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    pthread_sigmask(SIG_BLOCK, &interrupt, nullptr);
    std::future<void> running = std::async(std::launch::async, search);

    const bool isTerminal = isatty(STDERR_FILENO) != 0;
    bool isShown = false;
    while (running.wait_for(200ms) != std::future_status::ready) {
        sigset_t pending;
        if (int signal = 0; sigpending(&pending) == 0 && sigismember(&pending, SIGINT) == 1) {
            sigwait(&interrupt, &signal);
            progress.cancel();
            pthread_sigmask(SIG_UNBLOCK, &interrupt, nullptr);
        }
        if (isTerminal) {
            isShown = true;
            const auto runs = static_cast<std::size_t>(progress.runsBegun());
            const std::string share = ": " + std::to_string(static_cast<int>(progress.share() * 100)) + " %";
            std::cerr << '\r' << label << (progress.hasPlan() ? share : "")
                      << (runs > 0 ? ", " + counted(runs, "run") : "") << ". Ctrl+C cancels.\x1b[K" << std::flush;
        }
    }
    std::cerr << (isShown ? "\r\x1b[K" : "");
    pthread_sigmask(SIG_UNBLOCK, &interrupt, nullptr);
    running.get();
}

#endif

} // namespace fw
