# %% sweep
import semigrad as sg

result = sg.sweep(
    sg.n_step_sarsa,
    sg.MountainCar(),
    sg.tiles(),
    over={"alpha": [0.02, 0.05, 0.1, 0.2], "n": [1, 8]},
    seeds=range(20),
    episodes=50,
    epsilon=0,
    gamma=1,
)
print(result)

# %% use
result.plot()
result.to_csv("sweep.csv")
print(result.best)

# %% again
fresh = sg.run(
    sg.n_step_sarsa,
    sg.MountainCar(),
    sg.tiles(),
    seeds=range(20, 40),
    episodes=50,
    epsilon=0,
    gamma=1,
    **result.best,
)
print("{:.1f} ± {:.1f}".format(*sg.interval(fresh.returns.mean(axis=1))))
