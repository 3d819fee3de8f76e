#pragma once

#include <framewalk/lifecycle.h>

#include <coroutine>
#include <exception>
#include <memory>
#include <string>
#include <utility>

namespace fw {

/// Long work as a coroutine, which is done a piece at a time and cancelled by dropping it. It yields its progress after
/// each piece, or another job to have that done first.
///
/// GCC 12 destroys a braced temporary in a `co_yield` twice, so give a job only named values and plain numbers.
class [[nodiscard]] Job {
public:
    struct Progress {
        FrameNumber done = 0;
        FrameNumber total = 0; ///< 0 if unknown.
    };

    /// Thrown to end a job with all that wait for it.
    struct Ended {
        std::string error; ///< Empty if the user stopped it.
    };

    struct promise_type {
        Progress progress;
        std::unique_ptr<Job> inner;
        std::exception_ptr thrown;

        Job get_return_object() { return Job(std::coroutine_handle<promise_type>::from_promise(*this)); }
        std::suspend_always initial_suspend() noexcept { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        std::suspend_always yield_value(Progress now) {
            progress = now;
            return {};
        }
        std::suspend_always yield_value(Job&& first) {
            inner = std::make_unique<Job>(std::move(first));
            return {};
        }
        void return_void() {}
        void unhandled_exception() { thrown = std::current_exception(); }
    };

    Job(Job&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
    Job& operator=(Job&&) = delete;
    ~Job() {
        if (handle_) {
            handle_.promise().inner.reset(); // It may refer to the variables of this one.
            handle_.destroy();
        }
    }

    /// Does one piece. False once all is done.
    bool advance() {
        promise_type& own = handle_.promise();
        while (!own.inner || !own.inner->advance()) {
            own.inner.reset();
            handle_.resume();
            if (own.thrown) {
                std::rethrow_exception(own.thrown);
            }
            if (!own.inner) {
                return !handle_.done();
            }
        }
        own.progress = own.inner->progress();
        return true;
    }

    [[nodiscard]] Progress progress() const { return handle_.promise().progress; }

private:
    explicit Job(std::coroutine_handle<promise_type> handle) : handle_(handle) {}

    std::coroutine_handle<promise_type> handle_;
};

} // namespace fw
