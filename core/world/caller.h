#pragma once

#include "core/world/stage.h"

namespace fw::runtime {

/// How many more outermost calls may begin before the world pauses.
enum class Allowance : std::uint8_t { None, One, Any };

/// Makes single calls, and knows which callbacks are running.
class Caller {
public:
    explicit Caller(Runtime& runtime) : runtime_(runtime) {}

    /// Calls the object's components from `next` on. False if it paused before one.
    bool deliver(const Delivery& delivery, std::uint32_t& next, Allowance& allowance);
    void invoke(Object& object, std::uint16_t index, const Call& call, Seq cause);

    /// Runs a component's `attach` or `detach` like a callback that has no record.
    template <class Work>
    void runUntraced(Object& object, std::uint16_t index, const Work& work) {
        stack_.push_back({&object, index, noSeq});
        guarded(work);
        stack_.pop_back();
    }

    /// Turns an exception into an error of the running component. False if there was one.
    template <class Work>
    bool guarded(const Work& work) {
        try {
            work();
            return true;
        } catch (const std::exception& exception) {
            failRunning(exception.what());
        } catch (...) {
            failRunning("it is not a std::exception");
        }
        return false;
    }

    // Between these two, the running callback is the one at the sweep's cursor.
    void enterSweep() { stack_.push_back({nullptr, 0, noSeq}); }
    void leaveSweep() { stack_.pop_back(); }

    [[nodiscard]] bool inCallback() const { return !stack_.empty(); }
    [[nodiscard]] ComponentHandle running() const;
    [[nodiscard]] ComponentHandle outermost() const; ///< The one in which `running` is nested, or that itself.
    [[nodiscard]] bool isRunning(ComponentHandle handle) const; ///< Also if another is nested in it.
    [[nodiscard]] Seq runningSeq() const;
    [[nodiscard]] Source source() const;
    void setLocator(const SourceLocator* locator);

    void fail(ComponentHandle handle, std::string_view code, std::string text, Source source);
    /// Those objects' components get no more calls, as after an error.
    void silence(const std::function<bool(Serial)>& isSilenced);

private:
    struct Activation {
        Object* object;
        std::uint16_t index;
        Seq seq;
        const SourceLocator* locator = nullptr;
        std::uint64_t locatorCall = 0; ///< In a sweep, the call that set the locator.
    };

    [[nodiscard]] ComponentHandle componentOf(const Activation& activation) const;
    void failRunning(const char* cause);

    Runtime& runtime_;
    std::vector<Activation> stack_;
};

} // namespace fw::runtime
