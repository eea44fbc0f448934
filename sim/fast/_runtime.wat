;; Event-driven scheduling, the part of the module that every compiled netlist shares. _program.py
;; appends the rest: the constants in capitals, a function for each word in the table, $busy_edges,
;; and the memory's contents.
;;
;; A word is named by its offset in $STATE, which is eight times its number. Words come in this
;; order: clocked, settling, outputs, busy, inputs. Each of the first three kinds starts at a
;; multiple of 64, so that its bits in $STALE fill whole words.

(type $next_value (func (result i64)))
(global $queued (mut i32) (i32.const 0))   ;; bytes in $QUEUE: a word and its new value in each 16
(global $awake (mut i32) (i32.const 0))    ;; whether any word may be stale
(global $stopped (mut i32) (i32.const 0))

;; Give a word a new value, and mark as stale the words that read a bit which changes.
;; An entry of $READERS is a mask of bits, the flags to set, and the address of those flags.
(func $change (param $word i32) (param $value i64)
  (local $changed i64) (local $entry i32) (local $end i32) (local $flags i32)
  (local.set $changed
    (i64.xor (local.get $value) (i64.load (i32.add (global.get $STATE) (local.get $word)))))
  (i64.store (i32.add (global.get $STATE) (local.get $word)) (local.get $value))
  (global.set $awake (i32.const 1))
  (local.set $entry (i32.load (i32.add (global.get $READERS) (local.get $word))))
  (local.set $end (i32.load offset=4 (i32.add (global.get $READERS) (local.get $word))))
  (block $done (loop $entries
    (br_if $done (i32.eq (local.get $entry) (local.get $end)))
    (local.set $flags (i32.load offset=16 (local.get $entry)))
    (i64.store (local.get $flags) (i64.or (i64.load (local.get $flags))
      (select (i64.const 0) (i64.load offset=8 (local.get $entry))
        (i64.eqz (i64.and (local.get $changed) (i64.load (local.get $entry)))))))
    (local.set $entry (i32.add (local.get $entry) (i32.const 24)))
    (br $entries))))

;; Work out each stale word from $first up to $end, and queue those that are to change.
(func $evaluate (param $first i32) (param $end i32)
  (local $flags i32) (local $stale i64) (local $word i32) (local $value i64) (local $slot i32)
  (block $done (loop $groups
    (br_if $done (i32.ge_u (local.get $first) (local.get $end)))
    (local.set $flags (i32.add (global.get $STALE) (i32.shr_u (local.get $first) (i32.const 6))))
    (local.set $stale (i64.load (local.get $flags)))
    (i64.store (local.get $flags) (i64.const 0))
    (block $fresh (loop $words
      (br_if $fresh (i64.eqz (local.get $stale)))
      (local.set $word (i32.add (local.get $first)
        (i32.shl (i32.wrap_i64 (i64.ctz (local.get $stale))) (i32.const 3))))
      (local.set $stale (i64.and (local.get $stale) (i64.sub (local.get $stale) (i64.const 1))))
      (i64.store (global.get $EFFORT) (i64.add (i64.load (global.get $EFFORT)) (i64.const 1)))
      (local.set $value
        (call_indirect (type $next_value) (i32.shr_u (local.get $word) (i32.const 3))))
      (br_if $words
        (i64.eq (local.get $value) (i64.load (i32.add (global.get $STATE) (local.get $word)))))
      (local.set $slot (i32.add (global.get $QUEUE) (global.get $queued)))
      (i32.store (local.get $slot) (local.get $word))
      (i64.store offset=8 (local.get $slot) (local.get $value))
      (global.set $queued (i32.add (global.get $queued) (i32.const 16)))
      (br $words)))
    (local.set $first (i32.add (local.get $first) (i32.const 512)))
    (br $groups))))

;; Make the queued changes, all as if at one instant.
(func $commit
  (local $slot i32)
  (block $done (loop $slots
    (br_if $done (i32.eqz (global.get $queued)))
    (global.set $queued (i32.sub (global.get $queued) (i32.const 16)))
    (local.set $slot (i32.add (global.get $QUEUE) (global.get $queued)))
    (call $change (i32.load (local.get $slot)) (i64.load offset=8 (local.get $slot)))
    (br $slots))))

;; Let other clocks, asynchronous resets and latches act until nothing changes, or else trap.
(func $settle
  (local $rounds i32)
  (loop $round
    (call $evaluate (global.get $SETTLING) (global.get $OUTPUTS))
    (if (global.get $queued) (then
      (call $commit)
      (local.set $rounds (i32.add (local.get $rounds) (i32.const 1)))
      (br_if $round (i32.lt_u (local.get $rounds) (global.get $MOST_ROUNDS)))
      unreachable))))

;; Bring the outputs up to date. In $WATCHED, bit 0 logs a word's changes and bit 1 stops the run.
;; An entry of the log is the cycle, the word, and its new value.
(func $publish
  (local $slot i32) (local $word i32) (local $watched i32) (local $entry i32)
  (call $evaluate (global.get $OUTPUTS) (global.get $BUSY))
  (block $done (loop $slots
    (br_if $done (i32.eqz (global.get $queued)))
    (global.set $queued (i32.sub (global.get $queued) (i32.const 16)))
    (local.set $slot (i32.add (global.get $QUEUE) (global.get $queued)))
    (local.set $word (i32.load (local.get $slot)))
    (i64.store (i32.add (global.get $STATE) (local.get $word)) (i64.load offset=8 (local.get $slot)))
    (local.set $watched (i32.load (i32.add (global.get $WATCHED) (local.get $word))))
    (if (i32.and (local.get $watched) (i32.const 2)) (then
      (global.set $stopped (i32.const 1))
      (i64.store (global.get $ARRIVED) (i64.const 1))))
    (br_if $slots (i32.eqz (i32.and (local.get $watched) (i32.const 1))))
    (local.set $entry (i32.add (global.get $LOG) (i32.load (global.get $LOGGED))))
    (i64.store (local.get $entry) (i64.load (global.get $CYCLE)))
    (i64.store offset=8 (local.get $entry) (i64.extend_i32_u (local.get $word)))
    (i64.store offset=16 (local.get $entry) (i64.load offset=8 (local.get $slot)))
    (i32.store (global.get $LOGGED) (i32.add (i32.load (global.get $LOGGED)) (i32.const 24)))
    (if (i32.ge_u (i32.load (global.get $LOGGED)) (global.get $LOG_FULL))
      (then (global.set $stopped (i32.const 1))))
    (br $slots))))

;; Take in the inputs that the host has written to $STAGED.
(func $take_inputs
  (local $word i32) (local $value i64)
  (local.set $word (global.get $INPUTS))
  (block $done (loop $words
    (br_if $done (i32.eq (local.get $word) (global.get $END)))
    (local.set $value (i64.load (i32.add (global.get $STAGED) (local.get $word))))
    (if (i64.ne (local.get $value) (i64.load (i32.add (global.get $STATE) (local.get $word))))
      (then (call $change (local.get $word) (local.get $value))))
    (local.set $word (i32.add (local.get $word) (i32.const 8)))
    (br $words))))

;; Run for $cycles, or until stopped, and return how many were left.
(func $run (export "run") (param $cycles i32) (result i32)
  (i64.store (global.get $ARRIVED) (i64.const 0))
  (global.set $stopped (i32.const 0))
  (global.set $awake (i32.const 1))
  (call $take_inputs)
  (call $settle)
  (call $publish)
  (block $done (loop $cycle
    (br_if $done (i32.or (global.get $stopped) (i32.eqz (local.get $cycles))))
    (local.set $cycles (call $clock_edges (local.get $cycles)))
    (call $settle)
    (if (global.get $CLOCK_IS_READ) (then
      (call $change (global.get $CLOCK_LEVEL) (i64.const 0))
      (call $settle)))
    (call $publish)
    (br $cycle)))
  (local.get $cycles))

;; The same with the cycles in $LEFT, since arguments make a call from Python much slower.
(func (export "resume")
  (i32.store (global.get $LEFT) (call $run (i32.load (global.get $LEFT)))))

;; Clock edges, up to the first after which something may be stale. Returns how many are left.
(func $clock_edges (param $cycles i32) (result i32)
  (local $left i32)
  (local.set $left (local.get $cycles))
  (if (global.get $CLOCK_IS_READ) (then
    (call $change (global.get $CLOCK_LEVEL) (i64.const 1))
    (call $evaluate (global.get $SETTLING) (global.get $OUTPUTS))))
  (if (global.get $awake)
    (then
      (global.set $awake (i32.const 0))
      (call $evaluate (i32.const 0) (global.get $SETTLING))))
  ;; Queued changes must land with the first edge, so they allow only one.
  (if (i32.or (global.get $queued) (global.get $CLOCK_IS_READ))
    (then
      (drop (call $busy_edges (i32.const 1)))
      (call $commit)
      (local.set $left (i32.sub (local.get $left) (i32.const 1))))
    (else (local.set $left (call $busy_edges (local.get $left)))))
  (i64.store (global.get $CYCLE) (i64.add (i64.load (global.get $CYCLE))
    (i64.extend_i32_u (i32.sub (local.get $cycles) (local.get $left)))))
  (local.get $left))
