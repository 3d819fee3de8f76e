#pragma once

#include <atomic>
#include <memory>
#include <utility>

namespace fw {

/// A `std::shared_ptr` to a constant, in half the size: for members that every object has and few use.
template <class T>
class CompactPtr {
public:
    CompactPtr() = default;
    CompactPtr(std::shared_ptr<const T> value) : shared_(value ? new Shared{std::move(value)} : nullptr) {}
    CompactPtr(const CompactPtr& other) : shared_(other.shared_) {
        if (shared_ != nullptr) {
            ++shared_->users;
        }
    }
    CompactPtr(CompactPtr&& other) noexcept : shared_(std::exchange(other.shared_, nullptr)) {}
    CompactPtr& operator=(CompactPtr other) noexcept {
        std::swap(shared_, other.shared_);
        return *this;
    }
    ~CompactPtr() {
        if (shared_ != nullptr && --shared_->users == 0) {
            delete shared_;
        }
    }

    [[nodiscard]] const T* get() const { return shared_ != nullptr ? shared_->value.get() : nullptr; }
    const T* operator->() const { return get(); }
    explicit operator bool() const { return shared_ != nullptr; }

private:
    struct Shared {
        std::shared_ptr<const T> value; ///< It knows how to delete a `T`, which may be incomplete here.
        std::atomic<std::size_t> users = 1;
    };

    Shared* shared_ = nullptr;
};

} // namespace fw
