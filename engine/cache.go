package engine

import (
	"container/list"
	"context"
	"errors"
	"sync"
)

const (
	cacheBytes = 1 << 30
	// leastEntries stay whatever their size, so that the pieces of one huge job do not push each other out.
	leastEntries = 32
	// keptRounds is how many previews something outlasts unused: enough for a few undos, while long editing piles nothing up.
	keptRounds = 12
)

// cache keeps what was computed most recently. Callers that want the same thing at once share the work.
type cache struct {
	mutex   sync.Mutex
	entries map[any]*list.Element
	recent  list.List // of *entry, the latest first
	bytes   int
	round   int
}

type entry struct {
	key   any
	done  chan struct{}
	value any
	bytes int
	err   error
	round int // in which it was last wanted
}

// remember returns the value for a comparable key, calling build, which also estimates its size, if there is none.
// Errors are not kept, and one caller's cancellation does not fail another.
func remember[V any](ctx context.Context, c *cache, key any, build func() (V, int, error)) (V, error) {
	for {
		e, mine := c.claim(key)
		if mine {
			value, bytes, err := build()
			c.finish(e, value, bytes, err)
			return value, err
		}
		select {
		case <-ctx.Done():
			return *new(V), ctx.Err()
		case <-e.done:
		}
		if !errors.Is(e.err, context.Canceled) {
			return e.value.(V), e.err
		}
	}
}

// has reports whether the value for a key is there or under way.
func (c *cache) has(key any) bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.entries[key] != nil
}

func (c *cache) claim(key any) (e *entry, mine bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if element := c.entries[key]; element != nil {
		c.recent.MoveToFront(element)
		e = element.Value.(*entry)
		e.round = c.round
		return e, false
	}
	if c.entries == nil {
		c.entries = map[any]*list.Element{}
	}
	e = &entry{key: key, done: make(chan struct{}), round: c.round}
	c.entries[key] = c.recent.PushFront(e)
	return e, true
}

func (c *cache) finish(e *entry, value any, bytes int, err error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	e.value, e.err = value, err
	close(e.done)
	element := c.entries[e.key]
	if element == nil || element.Value != e {
		return
	}
	e.bytes = bytes
	c.bytes += bytes
	if err != nil {
		c.drop(element)
	}
	for c.bytes > cacheBytes && c.recent.Len() > leastEntries {
		c.drop(c.recent.Back())
	}
}

// nextRound forgets what no recent round has wanted.
func (c *cache) nextRound() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.round++
	for c.recent.Len() > 0 && c.recent.Back().Value.(*entry).round < c.round-keptRounds {
		c.drop(c.recent.Back())
	}
}

// trim forgets all but the latest of the values whose keys are of type K, beyond a number of bytes.
func trim[K any](c *cache, bytes int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for next := c.recent.Front(); next != nil; {
		element, e := next, next.Value.(*entry)
		next = next.Next()
		if _, ok := e.key.(K); ok && e.bytes > 0 {
			if bytes -= e.bytes; bytes < 0 {
				c.drop(element)
			}
		}
	}
}

func (c *cache) drop(element *list.Element) {
	e := c.recent.Remove(element).(*entry)
	delete(c.entries, e.key)
	c.bytes -= e.bytes
}
