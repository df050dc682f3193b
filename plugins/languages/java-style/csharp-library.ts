import { basesWith, oneOfWords, words } from "../tree-sitter/index.js";

export const isBuiltIn = oneOfWords(`
  Object String Int32 Int64 Double Decimal Boolean Guid DateTime DateTimeOffset TimeSpan Uri Type Enum Attribute Array Action Func Task ValueTask
  Exception ArgumentException InvalidOperationException EventArgs EventHandler IDisposable IAsyncDisposable IEquatable IComparable ICloneable
  List Dictionary HashSet IList ICollection IDictionary IEnumerable IAsyncEnumerable IReadOnlyList IServiceProvider CancellationToken Stream HttpClient`);
export const universalMembers = words("ToString Equals ReferenceEquals GetHashCode GetType MemberwiseClone Finalize");

const EXCEPTION =
  "Message InnerException StackTrace Data Source HResult HelpLink TargetSite GetBaseException GetObjectData SerializeObjectState";

export const knownBases = {
  ...basesWith("Object object IEquatable IEqualityComparer", ""),
  ...basesWith("EventArgs", "Empty"),
  ...basesWith(
    "Exception ApplicationException SystemException InvalidOperationException NotSupportedException",
    EXCEPTION,
  ),
  ...basesWith("ArgumentException", `${EXCEPTION} ParamName ThrowIfNullOrEmpty ThrowIfNullOrWhiteSpace`),
  ...basesWith("IDisposable", "Dispose"),
  ...basesWith("IAsyncDisposable", "DisposeAsync ConfigureAwait"),
  ...basesWith("IComparable", "CompareTo"),
  ...basesWith("IComparer", "Compare"),
  ...basesWith("ICloneable", "Clone"),
  ...basesWith("INotifyPropertyChanged", "PropertyChanged"),
  ...basesWith("INotifyPropertyChanging", "PropertyChanging"),
  ...basesWith("ICommand", "CanExecute CanExecuteChanged Execute", "System.Windows.Input"),
  ...basesWith("IHostedService", "StartAsync StopAsync", "Microsoft.Extensions.Hosting"),
  ...basesWith(
    "BackgroundService",
    "StartAsync StopAsync ExecuteAsync ExecuteTask Dispose",
    "Microsoft.Extensions.Hosting",
  ),
};
