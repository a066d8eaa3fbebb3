#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <string>
#include <string_view>
#include <utility>

#include "ductus/detail/strings.hpp"
#include "ductus/io/limits.hpp"

namespace ductus::detail {

/// The unread part of a stream, or of bytes in memory. It never waits for more than it must.
class InputBuffer {
 public:
  explicit InputBuffer(std::istream& stream) : stream_(&stream) {}
  explicit InputBuffer(std::string_view bytes) : bytes_(bytes) {}

  /// Valid until the next call that reads.
  [[nodiscard]] std::string_view text() const {
    return (stream_ != nullptr ? std::string_view(stored_) : bytes_).substr(start_);
  }
  [[nodiscard]] std::uint64_t consumed() const { return consumed_; }
  [[nodiscard]] bool failed() const { return stream_ != nullptr && stream_->bad(); }
  [[nodiscard]] bool is_full() const { return text().size() > max_document_bytes; }

  /// Whether it is known, without waiting, that only white space follows `offset`.
  [[nodiscard]] bool ends_at(std::size_t offset) const {
    const bool is_all_here = stream_ == nullptr || stream_->eof();
    return is_all_here && !is_full() && trimmed(text().substr(offset)).empty();
  }

  void consume(std::size_t count) {
    start_ += count;
    consumed_ += count;
  }

  /// Adds what has arrived, without waiting. False if that is nothing.
  bool top_up() {
    if (stream_ == nullptr || is_full()) return false;
    if (start_ > stored_.size() / 2) stored_.erase(0, std::exchange(start_, 0));
    std::array<char, 32768> block;
    const std::streamsize count = stream_->readsome(block.data(), block.size());
    stored_.append(block.data(), static_cast<std::size_t>(count));
    return count > 0;
  }

  /// Waits for at least one more byte. False at the end of the input, or if `is_full`.
  bool read_more() {
    if (top_up()) return true;
    char next = 0;
    if (stream_ == nullptr || is_full() || !stream_->get(next)) return false;
    stored_ += next;
    top_up();
    return true;
  }

  /// The byte at `offset`, or 0 past the end.
  char at(std::size_t offset) {
    while (offset >= text().size()) {
      if (!read_more()) return '\0';
    }
    return text()[offset];
  }

  /// The offset of the first line break at or after `offset`, or else of the end.
  std::size_t line_end(std::size_t offset) {
    do {
      const std::size_t end = text().find('\n', offset);
      if (end != std::string_view::npos) return end;
      offset = text().size();
    } while (read_more());
    return offset;
  }

 private:
  std::istream* stream_ = nullptr;
  std::string_view bytes_;
  std::string stored_;
  std::size_t start_ = 0;
  std::uint64_t consumed_ = 0;
};

}  // namespace ductus::detail
