package sync
type Locker interface { Lock(); Unlock() }
type Mutex struct{}
type RWMutex struct{}
type Once struct{}
type WaitGroup struct{}
func (*Mutex) Lock()
func (*Mutex) Unlock()
func (*Mutex) TryLock() bool
func (*RWMutex) Lock()
func (*RWMutex) Unlock()
func (*RWMutex) TryLock() bool
func (*RWMutex) RLock()
func (*RWMutex) RUnlock()
func (*RWMutex) TryRLock() bool
func (*RWMutex) RLocker() Locker
func (*Once) Do(func())
func (*WaitGroup) Add(int)
func (*WaitGroup) Done()
func (*WaitGroup) Wait()
func (*WaitGroup) Go(func())
func OnceValue[T any](func() T) func() T
func OnceValues[A, B any](func() (A, B)) func() (A, B)
