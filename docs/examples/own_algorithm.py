import semigrad as sg


def q_learning(env, q, w, rng, alpha, epsilon, gamma):
    state = env.reset(rng)
    s = q.encode(state)
    for _ in range(env.max_steps):
        a = sg.epsilon_greedy(q, s, w, epsilon, rng)
        state, r, terminal = env.step(state, a, rng)
        s_next = q.encode(state)
        best = max([q.value(s_next, b, w) for b in range(q.actions)])
        g = r if terminal else r + gamma * best
        w += alpha * (g - q.value(s, a, w)) * q.gradient(s, a, w)
        if terminal:
            break
        s = s_next


runs = sg.run(q_learning, sg.MountainCar(1000), episodes=300)
print("{:.0f} ± {:.0f} steps".format(*sg.interval(runs.steps[:, -50:].mean(axis=1))))
